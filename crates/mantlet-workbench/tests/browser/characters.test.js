import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { workbench } from "./harness.js";

const NAME = "<img src=x> Ada";
const FILE = "img-src-x-ada.toml";

test("a character is built, tested, given a new trait, and saved without harm to another's edit", () =>
  workbench({ address: "#/characters" }, async ({ page, pack, read, write, settled, runCommand }) => {
    const field = (name) => page.getByLabel(name, { exact: true });
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const open = (name) => page.getByRole("tab", { name }).click();
    const level = async (name, value) => {
      await field(name).fill(String(value));
      await page.keyboard.press("Enter");
    };

    // Of 12 points, 6 + 6 + 1 is one too many.
    await field("Name").fill(NAME);
    await level("Strength", 6);
    await level("Agility", 6);
    await press("Raise Memory");
    await page.getByRole("region", { name: "Points" }).getByText("−1", { exact: true }).waitFor();
    assert.ok(!existsSync(pack), "a draft makes no folder");
    await press("Save");
    await page.getByRole("alert").getByText("These attributes cost 13 points").waitFor();
    await level("Agility", 1);
    await level("Sword", 2);
    await page.locator(".granted").getByText("Shieldbreaker").waitFor();

    await open("Morals");
    await field("allonomous/judgmental").check();
    await page.getByRole("row", { name: /against their code Follows it/ }).waitFor();

    // 1d10 + 2 + 1 reaches 10 on four faces.
    await open("Checks");
    await level("Difficulty", 10);
    await page.locator(".stats", { hasText: "To reach 10" }).getByText("40%").waitFor();
    await press("Roll");
    await page.locator(".rolled strong").waitFor();
    const { die } = await runCommand();
    assert.match(
      await page.locator(".rolled").innerText(),
      new RegExp(`${die} \\+ 3 = ${die + 3} against 10`),
    );

    // An attribute's point is worth 1, and 100% of move speed 10.
    await open("Write a trait");
    const sum = (text) => field("Sum").getByText(text, { exact: true }).waitFor();
    await field("Effect 1").fill("endurance");
    await field("Amount 1").fill("2");
    await field("Effect 2").fill("move-speed");
    await field("Amount 2").fill("-5%");
    await sum("+1.5");
    await field("Trait's name").fill("<b>Ox</b>");
    await field("Category").fill("Heritage");
    await press("Save to the library");
    await page.getByRole("alert").getByText("sum to +1.5 points").waitFor();
    await field("Amount 2").fill("-20%");
    await sum("0");
    await press("Save to the library");
    await press("Give <b>Ox</b>");

    await press("Save");
    await page.getByText(`Saved in workbench-pack/${FILE}`).waitFor();
    for (const line of [NAME, "strength = 6", "sword = 2", "allonomous/judgmental", "<b>Ox</b>"]) {
      assert.ok(read(FILE).includes(line), line);
    }

    // Someone else changes the file while a draft is open.
    await open("Sheet");
    await settled();
    await level("Sword", 3);
    const theirs = `${read(FILE).replace("sword = 2", "sword = 4\nbow = 5")}# Mind the bow.\n`;
    write(FILE, theirs);
    await page.getByText("The file has changed on disk").waitFor();
    await press("Save");
    await page.getByRole("alert").getByText("has changed since it was read").waitFor();
    assert.equal(read(FILE), theirs);

    await page.waitForURL(/revision/);
    await page.reload();
    await press("Keep my changes on top");

    // While the pack is broken, the sheet cannot follow its file.
    write("other.toml", "format =");
    await page.locator(".banner").waitFor();
    await press("Save");
    await page.getByText("may be older than its file").waitFor();
    write("other.toml", "format = 1\n");
    await page.locator(".banner").waitFor({ state: "hidden" });
    await press("Save");
    await page.getByText("Saved in").waitFor();
    assert.equal(read(FILE), theirs.replace("sword = 4", "sword = 3"));
    assert.equal(await page.locator("main img").count(), 0);
  }));
