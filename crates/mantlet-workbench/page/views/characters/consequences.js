// What follows from a sheet's levels: abilities, changed values, and what counts in a fight.

import { toggle } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { number } from "../../lib/format.js";
import { card, stats } from "../../lib/parts.js";

/** @import { Profile } from "./reports.js" */

export function consequences() {
  const [abilities, changes] = [h("ul", { class: "lines granted" }), h("ul", { class: "lines" })];
  const fight = h("div");
  const onChange = (/** @type {boolean} */ all) => abilities.classList.toggle("all", all);
  const actions = toggle({ label: "Also those to come", value: false, onChange });
  const changed = card("What effects change", changes);

  function show(/** @type {Profile} */ { attributes, skills, in_a_fight }) {
    const all = attributes.flatMap(({ label, abilities }) =>
      abilities.map((it) => line(it.name, `${label} ${it.level}`, it.summary, it.granted ? "" : "to-come")),
    );
    const hasAny = attributes.some(({ abilities }) => abilities.some((it) => it.granted));
    const none =
      !hasAny && h("li", { class: "note none" }, "None yet. Raise an attribute to gain its first.");
    fill(abilities, none, all);
    const moved = [...attributes, ...skills].filter((it) => it.working);
    fill(
      changes,
      moved.map((it) => line(it.label, number(it.value), it.working)),
    );
    changed.hidden = moved.length === 0;
    fill(fight, stats(in_a_fight.map(([label, value]) => ({ label, value }))));
  }
  const cards = [card({ title: "Abilities", actions }, abilities), changed, card("In a fight", fight)];
  return Object.assign(h("div", { class: "stack" }, cards), { show });
}

/** @type {(name: string, note: string, text: string, kind?: string) => HTMLElement} */
function line(name, note, text, kind) {
  return h(
    "li",
    { class: kind },
    h("strong", {}, name),
    h("span", { class: "note" }, note),
    h("span", {}, text),
  );
}
