// The sheet: points left, attributes with the abilities that they grant, and skills.

import { button, toggle } from "../../lib/controls.js";
import { fill, h, newId } from "../../lib/dom.js";
import { capital, number, title } from "../../lib/format.js";
import { clamp } from "../../lib/numbers.js";
import { card, stats } from "../../lib/parts.js";
import { failure } from "../../lib/states.js";
import { consequences } from "./consequences.js";
import { newSeed, signed } from "./reports.js";

/** @import { Desk, Part } from "./index.js" */
/** @import { Attribute, Profile, Skill, Value } from "./reports.js" */

const POINTS = {
  attribute_points_left: "Attribute points left",
  skill_points_left: "Skill points left",
  talents_left: "Talents left",
};

/**
 * Its rows stay while their values change, so that no click or key is lost to an answer.
 * @param {Desk} desk
 * @returns {Part}
 */
export function sheet(desk) {
  const [budget, body] = [points(desk), h("div", { class: "columns sheet" })];
  const outcome = consequences();
  /** @type {Map<string, HTMLElement & {show(line: any): void}>} */
  const rows = new Map();
  let layout = "";

  function build(/** @type {Profile} */ { attributes, skills }) {
    rows.clear();
    for (const line of attributes) rows.set(line.name, attributeRow(desk, line));
    for (const line of skills) rows.set(line.name, skillRow(desk, line));
    const list = (/** @type {Value[]} */ lines) =>
      h(
        "div",
        { class: "levels" },
        lines.map((it) => rows.get(it.name)),
      );
    const groups = [...Map.groupBy(attributes, (it) => it.group)];
    const left = groups.map(([name, lines]) => card(title(name), list(lines)));
    const heads = ["", "Learned", "Now", "Rank", "Check"].map((it) => h("span", {}, it));
    fill(
      body,
      h("div", { class: "stack" }, left, outcome),
      card("Skills", h("div", { class: "skill head note", "aria-hidden": "true" }, heads), list(skills)),
    );
  }

  function update() {
    if (!desk.draft.report) return;
    const { character } = desk.draft.report;
    const next = JSON.stringify([desk.rules.attributes, character.attributes.length, desk.rules.skills]);
    if (layout !== next) build(character);
    layout = next;
    for (const line of [...character.attributes, ...character.skills]) rows.get(line.name)?.show(line);
    outcome.show(character);
    budget.update();
  }
  return Object.assign(h("div", { class: "stack" }, budget, body), { update });
}

/**
 * What a new character has left to spend.
 * @param {Desk} desk
 * @returns {Part}
 */
function points(desk) {
  const { draft } = desk;
  const [left, note] = [h("div", { class: "left" }), h("div", { class: "note", role: "status" })];
  const fillUp = () => draft.fillByChance(newSeed()).catch((error) => fill(note, failure(error)));
  const chance = button("Spend the rest by chance", fillUp);
  const free = toggle({ label: "No limits", value: false, onChange: (free) => draft.edit({ free }) });
  const element = h("section", { class: "card points", "aria-label": "Points" }, left, note, chance, free);
  function update() {
    const { spending, objection } = draft.report ?? {};
    element.hidden = draft.who !== "";
    free.set(Boolean(draft.edits.free));
    chance.disabled = !Object.values(spending ?? {}).some((it) => it > 0);
    const figures = Object.entries(POINTS).map(([key, label]) => {
      const value = spending?.[key];
      const tone = value === undefined || value > 0 ? undefined : value < 0 ? "bad" : "good";
      return { label, value: number(value), tone: /** @type {"bad" | "good" | undefined} */ (tone) };
    });
    fill(left, stats(figures));
    fill(note, objection ? h("span", { class: "bad" }, `${capital(objection)}.`) : `${desk.rules.creation}.`);
  }
  return Object.assign(element, { update });
}

/**
 * @param {Desk} desk
 * @param {Attribute} line
 */
function attributeRow(desk, line) {
  const [value, ladder] = [h("b"), h("ul", { class: "ladder" })];
  const level = line.formula === null ? stepper(desk, line, "new_attribute") : null;
  const derived = h("span", { class: "derived" }, line.label, h("small", { class: "note" }, line.formula));
  const show = (/** @type {Attribute} */ line) => {
    level?.show();
    showValue(value, line);
    const rungs = line.abilities.map(({ level, name, summary, granted }) =>
      h(
        "li",
        { class: granted && "has", title: `${name}, from ${level}: ${summary}` },
        h("small", {}, level),
        h("span", {}, name),
      ),
    );
    fill(ladder, rungs);
  };
  return Object.assign(h("div", { class: "attribute" }, level?.parts ?? derived, value, ladder), { show });
}

/**
 * @param {Desk} desk
 * @param {Skill} line
 */
function skillRow(desk, line) {
  const [value, rank, check] = [h("b"), h("span", { class: "note" }), h("span", { class: "bonus" })];
  const level = stepper(desk, line, "new_skill");
  const show = (/** @type {Skill} */ line) => {
    level.show();
    showValue(value, line);
    fill(rank, line.base === 0 ? "" : title(line.rank));
    fill(check, h("span", { class: "unseen" }, "check "), signed(line.check_bonus));
  };
  return Object.assign(h("div", { class: "skill" }, level.parts, value, rank, check), { show });
}

/**
 * @param {HTMLElement} element
 * @param {Value} line
 */
function showValue(element, { value, working }) {
  fill(element, number(value), working && h("span", { class: "unseen" }, ` from ${working}`));
  element.title = working;
  element.className = working ? "accent" : value === 0 ? "zero" : "";
}

/**
 * A level's label, and its number between two buttons.
 * @param {Desk} desk
 * @param {Value} line
 * @param {"new_attribute" | "new_skill"} whenNew
 */
function stepper(desk, { name, label }, whenNew) {
  const { draft } = desk;
  const limits = () => desk.rules.limits[draft.who === "" && !draft.edits.free ? whenNew : "scale"];
  const input = h("input", { type: "number", id: newId() });
  const take = (/** @type {number} */ level) => {
    const [least, most] = limits();
    if (Number.isFinite(level)) draft.setLevel(name, clamp(Math.round(level), least, most));
    input.value = String(draft.level(name));
  };
  input.addEventListener("change", () => take(input.valueAsNumber));
  const [lower, raise] = [-1, 1].map((step) => {
    const title = `${step < 0 ? "Lower" : "Raise"} ${label}`;
    // The arrow keys do the same in the number.
    const element = button(step < 0 ? "−" : "+", () => take(draft.level(name) + step), {
      kind: "quiet",
      title,
    });
    return Object.assign(element, { tabIndex: -1 });
  });
  return {
    parts: [h("label", { for: input.id }, label), h("span", { class: "stepper" }, lower, input, raise)],
    show() {
      [input.min, input.max] = limits().map(String);
      if (document.activeElement !== input) input.value = String(draft.level(name));
    },
  };
}
