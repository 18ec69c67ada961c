// A slider for each component, and each group of them, that all the ships have.

import { button, slider } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { number, title } from "../../lib/format.js";
import { group } from "../../lib/parts.js";

/** @import { Flight, State } from "./index.js" */
/** @typedef {{name: string, within: string | null}} Target */

const WHOLE = 100;

/**
 * @param {State} state
 * @param {() => void} onChange
 */
export function damagePanel(state, onChange) {
  /** @type {(Target & {control: import("../../lib/controls.js").Control<number>, wear: HTMLElement})[]} */
  let rows = [];
  const none = h("p", { class: "note" }, "A ship's components show here.");
  const list = h("div", { class: "damage" }, none);
  const mend = button("Mend all", () => change({}));
  mend.hidden = true;
  const given = (/** @type {string | null} */ name) =>
    name !== null && typeof state.hp[name] === "number" ? state.hp[name] : null;
  const share = (/** @type {Target} */ { name, within }) => given(name) ?? given(within) ?? WHOLE;

  function change(/** @type {State["hp"]} */ hp) {
    state.hp = hp;
    for (const row of rows) row.control.set(share(row));
    onChange();
  }

  /** A group's slider takes its members along. */
  function set(/** @type {Target} */ { name, within }, /** @type {number} */ percent) {
    const moved = [name, ...rows.filter((it) => it.within === name).map((it) => it.name)];
    const others = Object.entries(state.hp).filter(([key]) => !moved.includes(key));
    const isUsual = percent === (given(within) ?? WHOLE);
    change(Object.fromEntries(isUsual ? others : [...others, [name, percent]]));
  }

  return Object.assign(group("Component HP", list, mend), {
    /** @param {Flight[]} flights */
    offer(flights) {
      const targets = shared(flights);
      const key = (/** @type {Target[]} */ all) => JSON.stringify(all.map((it) => [it.name, it.within]));
      mend.hidden = targets.length === 0;
      if (rows.length > 0 && key(targets) === key(rows)) return;
      rows = targets.map((target) => {
        const label = title(target.name);
        const onChange = (/** @type {number} */ percent) => set(target, percent);
        const control = slider({ label, min: 0, max: WHOLE, unit: "%", value: share(target), onChange });
        const wear = h("small", { class: "note" });
        control.classList.toggle("member", target.within !== null);
        control.querySelector("label")?.after(wear);
        return { ...target, control, wear };
      });
      fill(list, rows.length > 0 ? rows.map((it) => it.control) : none);
    },

    /** A group comes before its members, so that they have the last word. */
    fields: () => rows.filter((it) => given(it.name) !== null).map((it) => `${it.name}=${given(it.name)}%`),

    /** @param {Flight[]} flights */
    showWear([flight, ...others]) {
      for (const { name, within, wear } of rows) {
        const own = flight.components.find((it) => it.name === name);
        if (!own || others.length > 0) {
          fill(wear);
          continue;
        }
        const isWorn = Math.abs(own.end_hp - (own.full_hp * share({ name, within })) / WHOLE) >= 0.5;
        fill(wear, isWorn ? `ends at ${number(own.end_hp)}` : `${number(own.end_hp)} HP`);
        wear.className = isWorn ? "warn" : "note";
      }
    },
  });
}

/**
 * @param {Flight[]} flights
 * @returns {Target[]}
 */
function shared(flights) {
  /** @type {Map<string, Target>} */
  const targets = new Map();
  for (const { name, group } of flights[0]?.components ?? []) {
    if (group !== null) targets.set(group, { name: group, within: null });
    targets.set(name, { name, within: group === name ? null : group });
  }
  const allHave = (/** @type {Target} */ { name }) =>
    flights.every((flight) => flight.components.some((it) => it.name === name || it.group === name));
  return [...targets.values()].filter(allHave);
}
