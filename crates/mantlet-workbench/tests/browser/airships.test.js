import assert from "node:assert/strict";
import { test } from "node:test";
import { workbench } from "./harness.js";

const NAME = "<b>brick</b>";
const pack = (thrust) => `format = 1
[airship."${NAME}"]
extends = "goldfish"
mass = "100 t"
thrust = "${thrust} kN"
drag = { longitudinal = 0.01 }
`;
/** √(2a/C), as the page rounds it. */
const topSpeed = (kilonewtons) => Math.sqrt((2 * kilonewtons) / 100 / 0.01).toFixed(2);

test("a ship is damaged, given a tool, compared with another, and restored from its link", () =>
  workbench(
    { address: "#/airships", files: { "pack.toml": pack(500) } },
    async ({ page, pick, slide, write, settled, runCommand }) => {
      const figure = page.locator(".figures label").first();
      await pick("Ship 1", NAME);
      await figure.getByText(topSpeed(500)).waitFor();

      // Kerosene adds 150%, and then HP multiply.
      await slide("Engines", 50);
      await pick("Tool", "kerosene");
      await figure.getByText(topSpeed(500 * 2.5 * 0.5)).waitFor();
      assert.match(await page.locator(".reasons").innerText(), /<b>brick<\/b>.*kerosene, engines at 50%/s);

      write("pack.toml", pack(800));
      await pick("Add a ship", "squid");
      await figure.getByText(topSpeed(800 * 2.5 * 0.5)).waitFor();
      await figure.getByText("squid").waitFor({ state: "attached" });
      await settled();
      const shown = await figure.innerText();
      assert.ok(shown.includes((await runCommand()).compared[0].handling.top_speed_m_s.toFixed(2)));

      await page.getByRole("button", { name: "Add an event" }).click();
      await page.getByLabel("Event 1", { exact: true }).fill("5s: ruder=50%");
      await page.keyboard.press("Enter");
      await page.getByRole("alert").getByText("ruder").waitFor();
      await page.getByLabel("Event 1", { exact: true }).fill("5s: rudder=1");
      await page.keyboard.press("Enter");

      await page.waitForURL(/rudder/);
      await page.reload();
      await page.locator(".curve-mark").getByText("rudder 1").first().waitFor();
      assert.equal(await figure.innerText(), shown);
    },
  ));
