// What a blow and an arrow share: the request's wielder and target, and the cards of the answer.

import { curves } from "../../lib/curves.js";
import { h } from "../../lib/dom.js";
import { capital, percent, quantity } from "../../lib/format.js";
import { badge, card, meter, stats } from "../../lib/parts.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Tone } from "../../lib/parts.js" */
/** @typedef {"penetrated" | "stopped" | "ricochet" | "miss"} Outcome */
/**
 * What happened at one layer.
 * @typedef {object} Cut
 * @property {string} material
 * @property {boolean} living
 * @property {number} path_mm
 * @property {number} depth_mm
 * @property {number} spent_j
 * @property {Outcome} result
 */
/** @typedef {{outcome: Outcome, verdict: string, wound_hp: number, bruise_hp: number, layers: Cut[]}} Impact */
/**
 * What both reports have.
 * @typedef {object} Trial
 * @property {number} energy_j
 * @property {number} speed_m_s
 * @property {Impact} [impact]
 * @property {{material: string, thickness_mm: number}[]} worn
 * @property {{name: string, working: string}[]} steps
 */

/** @type {Record<Outcome, [string, Tone]>} */
export const OUTCOMES = {
  penetrated: ["Through", "accent"],
  stopped: ["Stopped", "info"],
  ricochet: ["Glances off", "good"],
  miss: ["Falls short", "warn"],
};

/** A wound of this depth is drawn halfway into the body. */
const HALF_DRAWN_MM = 80;

/** @param {import("./index.js").State} state */
export function trialFields({ character, strength, skill, armor, angle }) {
  const wielder = character ? { character } : { strength, skill };
  return { ...wielder, against: armor || null, angle: armor && angle ? `${angle}deg` : null };
}

/**
 * @param {string} note
 * @param {Trial} trial
 */
export function outcomeCard(note, trial) {
  const { energy_j, speed_m_s, impact } = trial;
  const figures = [
    { label: "Energy", value: quantity(energy_j, "J") },
    { label: "Speed", value: quantity(speed_m_s, "m/s", 1) },
  ];
  if (!impact) {
    const help = h("p", { class: "note" }, "Pick an armor to follow it into the wound.");
    return card({ title: "On arrival", note }, stats(figures), help);
  }
  const harm = [
    { label: "Wound", value: quantity(impact.wound_hp, "HP", 1) },
    { label: "Bruise", value: quantity(impact.bruise_hp, "HP", 1) },
  ];
  const heading = { title: capital(impact.verdict), actions: badge(...OUTCOMES[impact.outcome]) };
  return card(
    heading,
    h("p", { class: "note lead" }, note),
    section(trial, impact),
    stats([...figures, ...harm]),
  );
}

/**
 * The layers side by side, not to scale, and how far the strike gets.
 * @param {Trial} trial
 * @param {Impact} impact
 */
function section({ worn }, { layers, outcome }) {
  const column = (/** @type {Child} */ label, /** @type {number} */ at) => {
    const cut = layers.at(at);
    const isBody = at === worn.length;
    const whole = isBody ? (cut?.depth_mm ?? 0) + HALF_DRAWN_MM : cut?.path_mm;
    const reach = cut && whole && (cut.result === "penetrated" ? 1 : Math.min(1, cut.depth_mm / whole));
    const line =
      cut && h("i", { class: at === layers.length - 1 && "tip", style: { "--reach": reach ?? 0 } });
    const took = cut?.result === "ricochet" ? "turns it" : `takes ${quantity(cut?.spent_j, "J")}`;
    const caption = [h("span", {}, label), h("span", { class: "note" }, cut ? took : "not reached")];
    return h("li", { class: isBody ? "body" : "sheet" }, h("div", {}, line), caption);
  };
  const labels = worn.map((it) => `${it.material}, ${it.thickness_mm.toLocaleString("en-US")} mm`);
  const air = h("li", { class: "air", "aria-hidden": "true" }, h("div", {}, layers.length > 0 && h("i")));
  const columns = [...labels, layers.at(worn.length)?.material ?? "body"].map(column);
  return h("ol", { class: `section ${OUTCOMES[outcome][1]}`, "aria-label": "Layers" }, air, columns);
}

/** @param {Trial} trial */
export function stepsCard({ steps }) {
  const items = steps.map(({ name, working }) => {
    const [, start = working, end] = working.match(/^(.*= )(.*)$/) ?? [];
    return h("li", {}, h("span", {}, capital(name)), h("p", {}, start, end && h("b", {}, end)));
  });
  return card("Step by step", h("ol", { class: "steps", "aria-label": "Steps" }, items));
}

/** @param {[string, number][]} chances */
export function odds(chances) {
  const tiles = chances.map(([label, chance]) =>
    h("div", {}, h("span", {}, label), h("b", {}, percent(chance)), meter(label, chance)),
  );
  return h("div", { class: "odds" }, tiles);
}

/**
 * @param {string} title
 * @param {import("../../lib/curves.js").Lines | undefined} lines
 */
export function curvesCard(title, lines) {
  if (!lines) return null;
  const { x, marks, panels } = lines;
  const all = panels.map((panel) => curves({ x, marks, at: marks[0]?.[0], ...panel }));
  const note = `${x.quantity}, in ${x.unit}`;
  return card({ title, note }, h("div", { class: "columns panels" }, all));
}

/**
 * @param {Child} left
 * @param {Child} right
 */
export function sideBySide(left, right) {
  return h(
    "div",
    { class: "columns trial" },
    h("div", { class: "stack" }, left),
    h("div", { class: "stack" }, right),
  );
}
