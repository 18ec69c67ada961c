import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, workbench } from "./harness.js";

const SOUND = 'format = 1\n[shell.mine]\nextends = "m72"\n';

test("a broken pack shows its place until it is mended, and its markup stays text", () =>
  workbench({ files: { "pack.toml": SOUND } }, async ({ page, write, settled, screenshot }) => {
    await settled();
    write("pack.toml", `${SOUND}calibr = "<img src=x onerror=alert(1)>"\n`);
    const banner = page.locator(".banner");
    await banner.getByText("my-pack/pack.toml:4:1").waitFor();
    assert.match(await banner.innerText(), /<img src=x onerror=alert\(1\)>/);
    assert.match(await banner.innerText(), /Did you mean caliber\?/);
    assert.equal(await banner.locator("img").count(), 0);
    await screenshot("broken-pack");
    await page.setViewportSize(NARROW);
    await screenshot("broken-pack-narrow");

    write("pack.toml", SOUND);
    await banner.waitFor({ state: "hidden" });
  }));

test("every view opens from the keyboard, with labeled controls, and fits a narrow screen", () =>
  workbench({ viewport: NARROW }, async ({ page, settled }) => {
    for (const name of ["Armor", "Airships", "Arms", "Characters", "Battle", "Balance"]) {
      await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).press("Enter");
      await page.getByRole("heading", { name, level: 1 }).waitFor({ state: "attached" });
      await settled();
      const faults = await page.evaluate(() => {
        const main = document.querySelector("main");
        const isNamed = (it) =>
          it.labels.length > 0 || it.ariaLabel || (it.matches("button") && it.textContent.trim());
        const controls = [...main.querySelectorAll("input:not([hidden]), select, textarea, button")];
        const unnamed = controls.filter((it) => !isNamed(it)).map((it) => it.outerHTML);
        return main.scrollWidth > main.clientWidth ? ["too wide", ...unnamed] : unnamed;
      });
      assert.deepEqual(faults, [], name);
    }
  }));
