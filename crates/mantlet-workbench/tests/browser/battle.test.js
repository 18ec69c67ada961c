import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NARROW, workbench } from "./harness.js";

const NAME = "<b>ace</b>";
const PACK = `format = 1
[scenario.range]
distance = "150 m"
teams.red.units = [{ unit = "heavy", name = "${NAME}" }]
teams.blue.units = ["light"]
`;

const ADDRESS = '#/battle?scenario=range&time=0.1&set=["tank.light.armor=33mm","tank.heavy.armor=77mm"]';

const stateOf = (page) => new URLSearchParams(page.url().split("?")[1]);

test("a fight is watched, played and saved, and a hit opens in the Armor view", () =>
  workbench({ address: ADDRESS, files: { "pack.toml": PACK } }, async (bench) => {
    const { page, settled, runCommand, pick, screenshot } = bench;
    const button = (name) => page.getByRole("button", { name, exact: true });
    const story = page.getByRole("list", { name: "Story" });
    const unit = page.getByRole("region", { name: "Selected unit" });
    await settled();
    assert.equal(await unit.getByRole("heading").innerText(), NAME);
    assert.equal(await page.locator("main b").count(), 0);

    // The story and the health on show are those of the command.
    const hit = (await runCommand()).events.find((it) => it.type === "hit");
    await button("Next hit").click();
    const flag = page.locator(".flags a").first();
    assert.ok((await flag.getAttribute("title")).startsWith(hit.text));
    await page.waitForURL(() => Math.abs(stateOf(page).get("time") - hit.time_s) < 0.01);
    await page.getByRole("button", { name: hit.unit }).click();
    const hull = hit.damage.find((it) => it.component === "hull");
    await unit.getByText(Math.round(hull.hp_left).toLocaleString("en-US"), { exact: true }).first().waitFor();
    await page.getByRole("button", { name: NAME }).click();
    await flag.click();
    await page.getByRole("group", { name: "Command" }).getByText("mantlet shoot").waitFor();
    const layers = ({ hits }) =>
      hits.map((it) => [it.thickness_mm, Math.round(it.penetration_mm), it.result]);
    assert.deepEqual(layers(await runCommand()), layers(hit));
    await page.getByText("tank.light.armor=33mm", { exact: true }).waitFor();
    await settled();
    await screenshot("battle-hit");
    // An engine and a mount have this tank's name too.
    await page.getByRole("tab", { name: "Unit" }).click();
    await page.getByRole("table", { name: "Armor" }).waitFor();
    await page.goBack();
    await flag.waitFor();

    // The player backs away, and fires well wide of the enemy, as no bot would.
    await page.getByRole("slider", { name: "Time" }).press("Home");
    await page.getByLabel("Show", { exact: true }).selectOption("red");
    await page.getByRole("button", { name: "blue-light unseen" }).waitFor();
    await button("Take over").press("Enter");
    await page.keyboard.down("s");
    await unit.getByText(/−\d+\skm\/h/).waitFor();
    await page.keyboard.up("s");
    const box = await page.getByRole("application").boundingBox();
    const helm = page.getByRole("group", { name: "Helm" });
    await page.mouse.move(box.x + box.width - 60, box.y + 0.3 * box.height);
    await helm.getByText("aim circle").waitFor();
    await helm.getByText("ready").waitFor();
    await page.mouse.down();
    await helm.getByText(/^\d+\.\d\ss$/).waitFor();
    await page.mouse.up();
    await screenshot("battle-helm");
    await page.keyboard.press("Escape");
    await button("Save my fight").click();
    await page.getByRole("group", { name: "Command" }).getByText("replay").waitFor();
    const replayed = await runCommand();
    const shot = replayed.events.find((it) => it.type === "missed" && it.by === NAME);
    assert.ok(replayed.matches && Math.abs(shot.point_m[0]) > 20);
    await story.getByText(shot.text).first().waitFor();
    const buffer = readFileSync(join(bench.pack, "range-1.mrec"));
    await page
      .locator("[type=file]")
      .setInputFiles({ name: "sent.mrec", mimeType: "application/gzip", buffer });
    await page.getByRole("group", { name: "Command" }).getByText("my-pack/sent.mrec").waitFor();

    // The recording holds the overrides, and the pack does not.
    await story.getByRole("link").first().click();
    await page.getByText("recorded with other packs").waitFor();
    await page.goBack();

    // An airship climbs on its player's word.
    await pick("Scenario or recording", "airship-duel");
    await unit.getByText(/goldfish.*\sm\sup/).waitFor();
    await button("Take over").click();
    const height = async () => Number((await unit.innerText()).match(/(\d+)\sm\sup/)[1]);
    const start = await height();
    await page.getByRole("combobox", { name: "Speed" }).selectOption("4");
    await page.keyboard.down("r");
    await page.waitForFunction(
      (it) => document.querySelector(".unit p").textContent.match(/(\d+)\sm\sup/)[1] > it,
      start + 8,
    );

    await page.setViewportSize(NARROW);
    await screenshot("battle-helm-narrow");
    await page.goto(`${bench.url}/#/battle?scenario=rnage`);
    await page.getByRole("alert").getByText("range", { exact: true }).waitFor();
    await screenshot("battle-error-narrow");
  }));
