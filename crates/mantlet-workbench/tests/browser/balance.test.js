import assert from "node:assert/strict";
import { test } from "node:test";
import { workbench } from "./harness.js";

const PACK = `format = 1
[tank."<i>ace</i>"]
extends = "medium"
[scenario.range]
distance = "150 m"
teams.red.units = ["<i>ace</i>"]
teams.blue.units = ["light"]
`;

test("a run is cancelled, and a matrix and a sweep lead to a fight", () =>
  workbench({ address: "#/balance?scenario=range", files: { "pack.toml": PACK } }, async (bench) => {
    const { page, runCommand, pick, write, screenshot } = bench;
    const button = (name) => page.getByRole("button", { name, exact: true });
    const heading = (name) => page.getByRole("heading", { name }).waitFor({ state: "attached" });
    const goTo = (name) => page.getByRole("navigation").getByRole("link", { name }).click();
    const start = async (label, fights) => {
      await page.getByLabel(label, { exact: true }).fill(String(fights));
      await page.keyboard.press("Enter");
    };
    await page.getByText("No fights played yet").waitFor();

    // A long job holds up no other view, and is still there afterward.
    await start("Fights", 900_000);
    await page.getByText("of 900,000").waitFor();
    await screenshot("balance-playing");
    await goTo("Battle");
    await button("Take over").waitFor();
    await goTo("Balance");
    await button("Cancel").click();
    await page.getByText("This was stopped early").waitFor();

    await page.getByRole("radio", { name: "Matrix" }).check();
    await page.getByLabel("Units").fill("<i>ace</i>, light");
    await pick("Scenario", "range");
    await start("Fights a pair", 6);
    const cell = page.getByRole("row", { name: /^<i>ace<\/i> \d/ }).getByRole("link");
    const shown = Number.parseInt(await cell.innerText(), 10);
    const pair = (await runCommand()).pairs.find((it) => it.against === "light");
    assert.equal(shown, Math.round(100 * pair.win_rate.value));
    assert.equal(await page.locator("main i").count(), 0);
    await cell.click();
    await heading("Balance of range");

    await page.getByRole("radio", { name: "Sweep" }).check();
    await pick("Value", "gun.75mm.reload");
    await page.getByLabel("To", { exact: true }).fill("9 s");
    await page.getByLabel("Steps").fill("2");
    await start("Fights a point", 4);
    await page.getByRole("img", { name: "How often red wins" }).waitFor();
    write("pack.toml", `${PACK}# Saved.\n`);
    await page.getByText("The pack has changed").waitFor();
    await page.getByRole("link", { name: "9 s" }).click();

    await heading("Fights to watch");
    const longest = (await runCommand()).fights.find((it) => it.kind === "longest");
    await page.getByRole("link", { name: "Longest" }).click();
    await page
      .getByRole("group", { name: "Command" })
      .getByText("reload=9 s")
      .and(page.getByText("mantlet fight"))
      .waitFor();
    const { duration_s, seed } = await runCommand();
    assert.deepEqual([duration_s, seed], [longest.duration_s, longest.seed]);
  }));
