// Takes the manual's pictures of the workbench. `docs/images/redraw` runs it.

import { link } from "../../page/lib/address.js";
import { workbench } from "./harness.js";

const set = { strength: 2, instinct: 3, intuition: 2, emotion: 3, persuasion: 4, bow: 3 };
const STATES = {
  armor: { yaw: 38, pitch: 12, turret: 7, zoom: 1.08 },
  airships: { hp: { "left-engine": 40, balloon: 70 }, tool: "kerosene", events: ["20s: lift=1"] },
  arms: { strength: 1, skill: 0, armor: "cuir-bouilli" },
  characters: { drafts: { "": { name: "Ada", set, talent: ["arms"], trait: ["witchs-voice"] } } },
  battle: { time: 28.65 },
};

/** What is done in a view before its picture is taken. */
const POSES = {
  async armor(page) {
    await page.mouse.click(560, 420);
    await page.locator(".verdict").waitFor();
    await page.mouse.move(738, 530);
    await page.locator(".tip").getByText("Tracks").waitFor();
  },
  async battle(page) {
    await page.getByRole("button", { name: "Next hit" }).click();
    await page.locator(".flags a").first().waitFor();
    await page.mouse.move(0, 0);
  },
};

for (const [view, state] of Object.entries(STATES)) {
  await workbench({ address: link(view, state) }, async ({ page, settled, screenshot }) => {
    await settled();
    await POSES[view]?.(page);
    await settled();
    await screenshot(`workbench-${view}`);
  });
}
