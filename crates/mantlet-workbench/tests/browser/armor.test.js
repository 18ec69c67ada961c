import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { LAPTOP, NARROW, workbench } from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const pack = (armor) => `format = 1
[tank."${MARKUP}"]
extends = "medium"
description = "<script>alert(2)</script>"
armor = "${armor} mm"
`;

/** Gives a function that tells where a point of the unit's right side, by its height and z, is on the screen. */
function sighting(page) {
  let frame;
  page.on("request", (request) => {
    if (request.url().includes("/api/armor/frame") && request.postDataJSON().map.steady) frame = request;
  });
  return async (y, z) => {
    const data = { map: frame.postDataJSON().map, scale: 0, shot: { from: [-50, y, z], at: [0, y, z] } };
    const reply = await fetch(frame.url(), { method: "POST", body: JSON.stringify(data) });
    const [across, down] = JSON.parse((await reply.text()).split("\n")[0]).trace.hits[0][0];
    const box = await page.getByRole("application").boundingBox();
    return [box.x + across * box.width, box.y + down * box.height];
  };
}

/** A tank of one object in millimeters, with Z up and its gun toward -X: hull, turret and gun. */
function tankObj() {
  const boxes = [
    [-3000, 3000, -1500, 1500, 0, 1400],
    [-1000, 1000, -900, 900, 1390, 2200],
    [-5000, -900, -100, 100, 1700, 1900],
  ];
  const faces = ["1 3 7 5", "2 6 8 4", "1 5 6 2", "3 4 8 7", "1 2 4 3", "5 7 8 6"];
  const lines = boxes.flatMap((box) => [
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((n) => `v ${box[n & 1]} ${box[2 + ((n >> 1) & 1)]} ${box[4 + (n >> 2)]}`),
    ...faces.map((face) => `f ${face.replace(/\d/g, (corner) => corner - 9)}`),
  ]);
  return lines.join("\n");
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const files = new DataTransfer();
      files.items.add(new File([text], name));
      return files;
    },
    [name, text],
  );
  await page.getByRole("application").dispatchEvent("drop", { dataTransfer });
}

test("a unit is orbited, probed and shot, follows its file, and comes back by its link", () =>
  workbench({ files: { "pack.toml": pack(40) } }, async (bench) => {
    const { page, pick, slide, settled, write, runCommand, screenshot } = bench;
    const place = sighting(page);
    await settled();
    await screenshot("armor-empty");
    await pick("Unit", "<img");
    await slide("Range", 500);
    await page.getByRole("button", { name: "Side" }).click();
    await page.getByText("90° right").waitFor();
    await settled();
    const map = await runCommand();
    assert.equal(map.range_m, 500);
    await page.getByText(`${Math.round(100 * map.penetrated_share)}%of the area`).waitFor();

    // The medium's upper side is 40 mm thick, and leans by 25°.
    const side = await place(1.2, 0);
    await page.mouse.move(...side);
    await page.locator(".tip").getByText("40 mm at 25°").waitFor();
    write("pack.toml", pack(200));
    await page.locator(".tip").getByText("200 mm at 25°").waitFor();
    await page.mouse.click(...side);
    await page.getByRole("heading", { name: "Stopped" }).waitFor();
    write("pack.toml", `${pack(40)}oops`);
    await page.locator(".banner").getByText("pack.toml:6").waitFor();
    await slide("Turret", 30);
    await settled();
    await page.getByRole("heading", { name: "Stopped" }).waitFor();
    write("pack.toml", pack(40));
    await page.getByRole("heading", { name: "Penetrates" }).waitFor();
    await settled();
    const shot = await runCommand();
    assert.equal(await page.locator(".layers li").count(), shot.hits.length);
    await page.getByText(`${shot.fragments.length} fragments`).waitFor();

    // While a frame is held up, any number of moves asks for one more.
    const asked = [];
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/api/armor/frame", async (route) => {
      asked.push(route.request().postDataJSON().map);
      await held;
      await route.continue();
    });
    await page.mouse.down();
    await page.mouse.move(side[0] - 140, side[1] + 40, { steps: 12 });
    await page.mouse.up();
    release();
    await settled();
    assert.deepEqual(
      asked.map((it) => it.draft),
      [true, true, undefined],
    );
    assert.ok(asked[0].yaw !== asked[1].yaw && asked[1].yaw === asked[2].yaw);
    await page.unrouteAll();

    await page.getByRole("tab", { name: "Unit" }).click();
    await page.getByText("<script>alert(2)</script>").last().waitFor();
    assert.equal(await page.locator("main img, main script").count(), 0);
    await page.waitForURL(/tab=unit/);
    const bearing = await page.locator(".bearing").innerText();
    await page.reload();
    await settled();
    assert.equal(await page.locator(".bearing").innerText(), bearing);
    assert.equal(await page.getByRole("combobox", { name: "Unit" }).inputValue(), shot.target);
    await page.getByRole("application").press("Enter");
    await page.getByRole("tab", { name: "Shot", selected: true }).waitFor();

    await page.goto(`${bench.url}/#/armor?unit=mediun`);
    await page.getByRole("alert").getByText("Did you mean medium?").waitFor();
    await screenshot("armor-error");
    await page.goto(`${bench.url}/#/armor?shell=100mm-shot&from=[-80,4,60]&at=[-1.2,0.7,0]`);
    await page.locator(".stage").getByText("ammunition").waitFor();
    await settled();
    await screenshot("armor-xray");
    await page.setViewportSize(NARROW);
    await settled();
    await screenshot("armor-narrow");
  }));

test("a dropped model is scaled, armored, saved and sent to fight", () =>
  workbench(
    { viewport: LAPTOP },
    async ({ page, pack, read, write, slide, settled, runCommand, screenshot }) => {
      await settled();
      const place = sighting(page);
      await drop(page, "notes.obj", "no model");
      await page.locator(".side").getByRole("alert").waitFor();
      await drop(page, `${MARKUP} Tank.OBJ`, tankObj());
      assert.equal(await page.getByLabel("Front in the file").inputValue(), "-x");
      assert.equal(await page.getByLabel("Up in the file").inputValue(), "+z");
      await page.getByLabel("Name").fill("Boxer");
      await page.getByLabel("Length with gun").fill("8");
      await page.getByRole("button", { name: "Side" }).click();
      await page.getByText("90° right").waitFor();

      const mark = async (y, z) => {
        await settled();
        const count = await page.locator(".marks li").count();
        await page.mouse.click(...(await place(y, z)));
        await page.locator(".marks li").nth(count).waitFor();
      };
      await page.getByLabel("Sets a part").check();
      await page.getByLabel("Gun", { exact: true }).check();
      await mark(1.8, 4);
      await page.getByLabel("Turret", { exact: true }).and(page.getByRole("radio")).check();
      await mark(2, -0.5);
      await page.getByLabel("Sets armor").check();
      await slide("Thickness", 123);
      await mark(0.7, 0);
      await settled();
      assert.ok(!existsSync(pack));

      await page.getByRole("button", { name: "Save to pack" }).click();
      await page.getByText(/wins after/).waitFor();
      await page.getByRole("group", { name: "Command" }).getByText("--pack workbench-pack").waitFor();
      await settled();
      await screenshot("armor-model");
      assert.equal(read("boxer.obj"), tankObj());
      await page.getByRole("tab", { name: "Unit" }).click();
      await page.getByRole("table", { name: "Armor" }).waitFor();
      await settled();
      const unit = await runCommand();
      const thickness = Object.fromEntries(unit.zones.map((it) => [it.name, it.most_mm]));
      assert.deepEqual([thickness.right, thickness.left, thickness.front], [123, 40, 80]);
      assert.deepEqual(
        unit.parts.map((it) => it.name),
        ["body", "turret", "gun"],
      );
      assert.ok(Math.abs(unit.size_m[2] - 8) < 1e-9);

      const edited = `${read("boxer.toml")}# Mine\n`;
      write("boxer.toml", edited);
      await page.getByRole("tab", { name: "Model" }).click();
      await page.getByRole("button", { name: "Undo" }).click();
      await settled();
      await page.getByRole("button", { name: "Save to pack" }).click();
      await page.getByText("has changed since it was read").waitFor();
      assert.equal(read("boxer.toml"), edited);

      // The pack's next reload fits the tank anew, and it is still not saved.
      const refitted = page.waitForResponse(/models\/\d+$/);
      write("boxer.toml", `${edited}# Still mine\n`);
      await refitted;
      await settled();
      assert.ok(await page.getByText("has changed since it was read").isVisible());
    },
  ));
