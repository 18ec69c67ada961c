// The grid of morals, and what the chosen place makes someone do.

import { fill, h, newId, refill } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { card, table } from "../../lib/parts.js";

/** @import { Desk, Part } from "./index.js" */

/**
 * @param {Desk} desk
 * @returns {Part}
 */
export function morals(desk) {
  const { draft } = desk;
  const grid = h("div", { class: "grid", role: "radiogroup", "aria-label": "Morals" });
  const [group, conduct] = [newId(), h("div")];

  function update() {
    if (!draft.report) return;
    const { character, conduct: answers } = draft.report;
    const places = desk.rules.morals;
    const rows = [...new Set(places.map((it) => it.autonomy))];
    const columns = [...new Set(places.map((it) => it.judgment))];
    const choice = (/** @type {string} */ name) => {
      const radio = {
        type: "radio",
        class: "under-label",
        name: group,
        checked: name === character.morals,
        "data-key": name,
      };
      const input = h("input", {
        ...radio,
        "aria-label": name,
        onchange: () => draft.edit({ morals: name }),
      });
      return h("label", {}, input, capital(name).replace("/", "\n"));
    };
    const cell = (/** @type {string} */ row, /** @type {string} */ column) => {
      const here = places.filter((it) => it.autonomy === row && it.judgment === column);
      return h("div", {}, ...here.map((it) => choice(it.name)));
    };
    refill(
      grid,
      h("span"),
      h("span", { class: "across" }, "Judges others more →"),
      h("span", { class: "down" }, "Obeys orders more →"),
      rows.flatMap((row) => columns.map((column) => cell(row, column))),
    );
    const answered = table(
      "Conduct",
      [
        { title: "Situation", cell: (it) => it.situation },
        { title: "Choice", cell: (it) => h("strong", {}, capital(it.choice)) },
        { title: "Why", cell: (it) => h("span", { class: "note" }, capital(it.reason)) },
      ],
      answers.answers,
    );
    fill(conduct, answered);
  }

  const element = h("div", { class: "columns morals" }, card("Morals", grid), card("What they do", conduct));
  return Object.assign(element, { update });
}
