// A check of the character as it stands: its terms, its odds, and a roll.

import { ask } from "../../lib/api.js";
import { binder, button, numberField, slider } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { faces } from "../../lib/faces.js";
import { capital, number, percent, title } from "../../lib/format.js";
import { choices } from "../../lib/pack.js";
import { card, stats } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { region } from "../../lib/states.js";
import { newSeed } from "./reports.js";

/** @import { Desk, Part } from "./index.js" */
/**
 * @typedef {object} Attempt
 * @property {string} character
 * @property {{name: string, bonus: number}} check
 * @property {[string, string][]} terms
 * @property {number} die
 * @property {number} total
 */
/**
 * @typedef {object} Odds
 * @property {number} chance
 * @property {number[]} chance_by_face
 * @property {number} sides
 * @property {"success" | "failure" | "tie"} outcome
 * @property {number} [difficulty]
 * @property {Attempt} [opponent]
 * @property {{tie: number, loss: number}} [contest]
 */
/** @typedef {Attempt & Odds} Checked */

const TONES = { success: "good", failure: "bad", tie: "warn" };

/**
 * @param {Desk} desk
 * @returns {Part}
 */
export function checks(desk) {
  const { state, draft } = desk;
  const result = region(
    async () => {
      const { check, against, seed } = state;
      const who = draft.who ? { who: draft.who } : { who: draft.report?.character.name, new: true };
      const opposition = against
        ? { against, with: state.opposing || null }
        : { difficulty: state.difficulty };
      const fields = { ...who, check, modifier: state.modifier || null, ...opposition, seed: seed ?? 0 };
      const { report, command } = await ask("character check", {
        ...fields,
        ...draft.fields,
        description: null,
      });
      desk.command("checks", command);
      if (!against) difficulty.querySelector("input")?.setAttribute("placeholder", report.difficulty);
      const sums = [report, report.opponent].filter(Boolean).map((it) => terms(it, report.sides));
      return [oddsCard(report, seed !== null), h("div", { class: "columns" }, sums)];
    },
    desk.signal,
    () => desk.command("checks", ""),
  );

  const bound = binder(state, (key) => {
    if (key !== "seed") state.seed = null;
    update();
  });
  const all = () =>
    /** @type {const} */ (["skills", "checks", "attributes"]).flatMap((group) =>
      desk.rules[group].map(([value]) => ({ value, label: title(value), group })),
    );
  const opponents = () => [{ value: "", label: "A difficulty" }, ...choices("character")];
  const difficulty = numberField({ label: "Difficulty", min: -100, max: 100, ...bound("difficulty") });
  const theirs = () => [{ value: "", label: "The same" }, ...all()];
  const opposing = picker({ label: "Their check", options: theirs, ...bound("opposing") });
  const form = card(
    "What is tried",
    picker({ label: "Check", options: all, ...bound("check") }),
    slider({ label: "The situation adds", min: -10, max: 10, ...bound("modifier") }),
    picker({ label: "Against", options: opponents, ...bound("against") }),
    difficulty,
    opposing,
    button("Roll", () => bound("seed").onChange(newSeed()), { kind: "primary" }),
  );
  function update() {
    difficulty.hidden = state.against !== "";
    opposing.hidden = state.against === "";
    result.refresh();
  }
  result.ariaLive = "polite";
  return Object.assign(h("div", { class: "checks" }, form, result), { update });
}

/**
 * @param {Checked} checked
 * @param {boolean} isRolled
 */
function oddsCard(checked, isRolled) {
  const { chance, contest, opponent, difficulty, outcome } = checked;
  const figures = contest
    ? Object.entries({ "To win": chance, "To tie": contest.tie, "To lose": contest.loss })
    : Object.entries({ [`To reach ${number(difficulty)}`]: chance });
  const die = faces(
    checked.chance_by_face.map((share) => ({
      share,
      text: number(100 * share),
      tone: share > 0 ? "good" : "bad",
      hint: `succeeds ${percent(share)} of the time`,
    })),
    { chosen: isRolled ? checked.die : null },
  );
  const sum = (/** @type {Attempt} */ it) => `${it.die} ${added(it.check.bonus)} = ${number(it.total)}`;
  const against = opponent ? sum(opponent) : number(difficulty);
  const roll = isRolled
    ? [h("strong", { class: TONES[outcome] }, capital(outcome)), `${sum(checked)} against ${against}`]
    : h("span", { class: "note" }, "Not rolled yet");
  return card(
    { title: "Odds", note: "The bars give the chance in percent for each face of the die." },
    stats(figures.map(([label, value]) => ({ label, value: percent(value) }))),
    die,
    h("p", { class: "rolled" }, roll),
  );
}

/**
 * @param {Attempt} attempt
 * @param {number} sides
 */
function terms({ character, check, terms }, sides) {
  const rows = terms.map(([amount, why]) => h("li", {}, h("b", {}, amount.replace("-", "−")), why));
  const note = `${title(check.name)}: 1d${sides} ${added(check.bonus)}`;
  return card({ title: character, note }, h("ul", { class: "terms" }, rows));
}

/** Such as "+ 2". */
function added(/** @type {number} */ bonus) {
  return `${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`;
}
