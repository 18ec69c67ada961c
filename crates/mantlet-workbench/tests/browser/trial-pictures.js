// Draws the manual's pictures of Airships, Arms and Characters, into the folder that SCREENSHOTS names.

import { link } from "../../page/lib/address.js";
import { workbench } from "./harness.js";

const set = { strength: 2, instinct: 3, intuition: 2, emotion: 3, persuasion: 4, bow: 3 };
const states = {
  airships: { hp: { "left-engine": 40, balloon: 70 }, tool: "kerosene", events: ["20s: lift=1"] },
  arms: { strength: 1, skill: 0, armor: "cuir-bouilli" },
  characters: { drafts: { "": { name: "Ada", set, talent: ["arms"], trait: ["witchs-voice"] } } },
};
for (const [view, state] of Object.entries(states)) {
  await workbench({ address: link(view, state) }, async ({ settled, screenshot }) => {
    await settled();
    await screenshot(`workbench-${view}`);
  });
}
