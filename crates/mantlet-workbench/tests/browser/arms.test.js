import assert from "node:assert/strict";
import { test } from "node:test";
import { workbench } from "./harness.js";

const PACK = `format = 1
[sword."<i>cleaver"]
rated = { weight = 10, shape = 5, length = 5, balance = 3, grip = 1 }
sharpness = 1
hardness = 7
toughness = 25000
[armor.tin]
material = "mild-steel"
thickness = "1 mm"
mass = "5 kg"
`;

test("a blow and an arrow are followed step by step", () =>
  workbench(
    { address: "#/arms", files: { "pack.toml": PACK } },
    async ({ page, pick, slide, settled, runCommand }) => {
      const steps = page.getByRole("list", { name: "Steps" });
      await pick("Weapon", "<i>cleaver");
      await pick("Armor", "tin");
      await slide("Skill", 5);
      // The worked example of the formulas' author.
      await steps.getByText("33 × 16²/2 = 4224 J").waitFor();
      await page.getByText("<i>cleaver, cut: strength 5, skill 5, roll 5").waitFor();

      await settled();
      await page.getByRole("radio", { name: /^Roll 5:/ }).press("ArrowRight");
      await steps.getByText("(6 + 5)/2 + 3 = 8.5").waitFor();
      await page.keyboard.press("ArrowRight");
      await steps.getByText("(7 + 5)/2 + 3 = 9").waitFor();

      // 1 mm of mild steel takes 55 J head-on, and twice that at 60°.
      await page.getByRole("radio", { name: "An arrow" }).check();
      await pick("Character", "bowman");
      await steps.getByText("mild-steel, 1 mm: through, for 55 of").waitFor();
      await slide("Angle from head-on", 60);
      await slide("Range", 150);
      await steps.getByText("mild-steel, 1 mm (2 mm of path): stops").waitFor();
      await settled();
      const { attack_rating, range_m } = await runCommand();
      const hits = page.getByRole("meter", { name: "Hits a standing person" });
      assert.deepEqual([range_m, await hits.getAttribute("aria-valuenow")], [150, attack_rating.toFixed()]);
    },
  ));
