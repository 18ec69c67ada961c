// The account of the shot that was fired: its way through the unit, each layer, and the damage.

import { call } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { h, svg } from "../../lib/dom.js";
import { capital, number, percent, quantity } from "../../lib/format.js";
import { badge, group, meter } from "../../lib/parts.js";
import { empty } from "../../lib/states.js";
import { fetchFrame, paint, sharp } from "./frames.js";
import { layerName, OUTCOMES } from "./hud.js";
import { swing } from "./orbit.js";
import { across, along } from "./scene.js";
import { drawTrace } from "./trace.js";

/** @import { Line, Scene } from "./scene.js" */

const THUMBNAIL = [298, 160];
/** Far enough for a ship to show without distortion. */
const THUMBNAIL_RANGE_M = 300;

/**
 * @param {Scene} scene
 * @param {(command: string) => void} onCommand
 * @param {AbortSignal} signal
 */
export async function shotPanel(scene, onCommand, signal) {
  const { shot } = scene;
  if (!shot) return hints();
  const look = { ...across(shot), range: THUMBNAIL_RANGE_M, pan: [0, 0] };
  const map = { ...scene.map(sharp(THUMBNAIL), look), steady: false, zoom: 0.95 };
  const { seed, fought } = scene.state;
  const penetration = fought && `${fought.penetration_mm}mm`;
  const [{ report, command }, frame] = await Promise.all([
    call(scene.path("ask/shoot"), { ...scene.target(), ...shot, seed, penetration }, { signal }),
    fetchFrame(scene, { map, xray: true }, signal),
  ]);
  onCommand(command);
  return [
    h(
      "section",
      { class: "group" },
      verdict(report),
      fought && origin(fought, report),
      thumbnail(scene, shot, frame),
      actions(scene, shot),
    ),
    report.hits.length > 0 && group("Layers", h("ol", { class: "layers" }, report.hits.map(layer))),
    report.damage.length > 0 && group("Damage", report.damage.map(damage), effects(report.effects)),
    report.risks.length > 0 && group("At risk inside", report.risks.map(risk)),
  ];
}

function hints() {
  const hint = (/** @type {string} */ how, /** @type {string} */ what) => [
    h("dt", {}, how),
    h("dd", {}, what),
  ];
  return [
    empty("No shot yet", "Click the unit to fire there, and see each layer, the fragments and the damage."),
    h(
      "dl",
      { class: "hints" },
      hint("Drag", "Orbit"),
      hint("Shift + drag", "Pan"),
      hint("Wheel", "Zoom"),
      hint("Arrows", "Orbit, in the picture"),
      hint("Q, E", "Turn the turret"),
      hint("Enter", "Fire at the middle"),
    ),
  ];
}

/** @param {any} report */
function verdict({ outcome, hits, fragments, blast, destroyed, shell }) {
  const { words, tone } = OUTCOMES[outcome];
  const facts = [
    hits.length > 0 ? `${shell} at ${quantity(hits[0].distance_m, "m")}` : shell,
    fragments.length > 0 && `${fragments.length} fragments`,
    blast && `bursts within ${quantity(blast.radius_m, "m", 1)}`,
  ];
  return h(
    "div",
    { class: "verdict" },
    h("h2", { class: tone }, hits.length > 0 ? words : "Misses"),
    destroyed && badge("Destroyed", "bad"),
    h("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {{penetration_mm: number, outcome: string}} fought
 * @param {{outcome: string}} report
 */
function origin({ penetration_mm, outcome }, report) {
  const left = quantity(penetration_mm, "mm");
  return [
    h(
      "p",
      { class: "note" },
      `It has ${left} left, as in the fight. The damage is worked out anew, on a whole unit.`,
    ),
    outcome !== report.outcome &&
      h("p", { class: "warn" }, `The fight had another outcome: ${OUTCOMES[outcome]?.words}.`),
  ];
}

/**
 * @param {Scene} scene
 * @param {Line} shot
 * @param {import("./frames.js").Frame} frame
 */
function thumbnail(scene, shot, { picture, trace }) {
  const canvas = h("canvas");
  paint(canvas, picture);
  const viewBox = `0 0 ${THUMBNAIL.join(" ")}`;
  const lines = svg("svg", { class: "trace", viewBox }, trace && drawTrace(trace, THUMBNAIL, true));
  const onclick = () => {
    scene.change({ xray: true });
    swing(scene, across(shot));
  };
  const title = "Look inside";
  return h(
    "button",
    { type: "button", class: "thumbnail", title, "aria-label": title, onclick },
    canvas,
    lines,
  );
}

/**
 * @param {Scene} scene
 * @param {Line} shot
 */
function actions(scene, shot) {
  const aim = () => {
    scene.change({ xray: false });
    swing(scene, along(shot));
  };
  const { seed } = scene.state;
  return h(
    "div",
    { class: "row" },
    button("From the gun", aim),
    button(seed === null ? "Roll dice" : "Roll again", () => scene.change({ seed: (seed ?? 0) + 1 })),
    button("Clear", () => scene.change({ from: null, at: null, seed: null, xray: false }), { kind: "quiet" }),
  );
}

/**
 * @param {any} hit
 * @param {number} at
 */
function layer(hit, at) {
  const { words, tone } = OUTCOMES[hit.result];
  const plate = `${quantity(hit.thickness_mm, "mm")} at ${quantity(hit.angle_deg, "°")}`;
  const contest = `needs ${number(hit.effective_mm)}, has ${quantity(hit.penetration_mm, "mm")}`;
  const kind = hit.screen ? "screen" : !hit.entering && "from inside";
  return h(
    "li",
    {},
    h("b", { class: hit.result }, at + 1),
    h("span", {}, layerName(hit), kind && h("span", { class: "note" }, ` ${kind}`)),
    badge(hit.result === "penetrated" ? "Through" : words, tone),
    h("span", { class: "note" }, hit.result === "ricochet" ? plate : `${plate} · ${contest}`),
  );
}

/** @param {{component: string, hp: number, hp_left: number}} _ */
function damage({ component, hp, hp_left }) {
  const amount = [h("b", { class: "bad" }, `−${number(hp)}`), ` · ${quantity(hp_left, "HP")} left`];
  return h(
    "div",
    { class: "entry" },
    h("span", {}, capital(component)),
    h("span", { class: "note" }, amount),
    meter(`HP of ${component}`, hp_left / (hp_left + hp), "good"),
  );
}

/** @param {string[]} lines */
function effects(lines) {
  return lines.map((line) => h("p", { class: "note" }, capital(line)));
}

/** @param {{component: string, chance: number, hp: number, damaged: boolean | null}} _ */
function risk({ component, chance, hp, damaged }) {
  const roll = damaged !== null && badge(damaged ? "hit" : "spared", damaged ? "bad" : "good");
  return h(
    "div",
    { class: "entry" },
    h("span", {}, capital(component), " ", roll),
    h("span", { class: "note" }, `${percent(chance)} to lose ${quantity(hp, "HP")}`),
  );
}
