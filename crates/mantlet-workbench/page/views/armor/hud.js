// What is written over the picture: the figures, the legend, the bearing, and the pixel under the pointer.

import { h, svg } from "../../lib/dom.js";
import { capital, number, percent, quantity } from "../../lib/format.js";
import { badge } from "../../lib/parts.js";

/** @import { Tone } from "../../lib/parts.js" */

/** @type {Record<string, {words: string, tone: Tone | undefined}>} */
export const OUTCOMES = {
  penetrated: { words: "Penetrates", tone: "accent" },
  stopped: { words: "Stopped", tone: "info" },
  ricochet: { words: "Ricochet", tone: undefined },
  miss: { words: "Passes by", tone: undefined },
};

const MOST_LAYERS = 4;

/** @param {any} report That of `map`. */
export function headline(report) {
  const figure = (/** @type {string} */ value, /** @type {string} */ label, tone = "") =>
    h("div", {}, h("strong", { class: tone }, value), h("span", {}, label));
  return [
    figure(percent(report.penetrated_share), "of the area is penetrated", "accent"),
    figure(quantity(report.penetration_mm, "mm"), `penetration at ${quantity(report.range_m, "m")}`),
  ];
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {string} [color]
 */
function key(label, kind, color) {
  return h("li", {}, h("i", { class: kind, style: color && { "background-color": color } }), label);
}

/** @param {{mode: string, title: string, keys: {label: string, color: string}[], shell_at: number | null}} _ */
export function legend({ mode, title, keys, shell_at }) {
  if (mode === "zone") {
    return h(
      "ul",
      { class: "keys", "aria-label": title },
      keys.map((it) => key(it.label, "", it.color)),
    );
  }
  const ramp = `linear-gradient(to right, ${keys.map((it) => it.color)})`;
  const shell = shell_at !== null && h("b", { title: "The shell", style: { left: `${100 * shell_at}%` } });
  const marks = [key("bounces", "stripes"), key("behind a screen", "dots"), key("screen only", "screen")];
  return [
    h(
      "div",
      { class: "scale" },
      h("span", {}, title),
      h("div", { class: "ramp", style: { background: ramp } }, shell),
      h(
        "div",
        { class: "ticks" },
        keys.map((it) => h("span", {}, it.label)),
      ),
    ),
    mode !== "nominal" && h("ul", { class: "keys" }, marks),
  ];
}

export function xrayLegend() {
  const keys = ["shell", "fragments", "damaged", "crossed"].map((kind) => key(kind, `stroke ${kind}`));
  return h("ul", { class: "keys" }, keys);
}

/**
 * The unit from above with its front at the top, and where it is seen from.
 * @param {import("./scene.js").State} state
 */
export function compass({ yaw, pitch, turret }) {
  const turn = yaw ?? 0;
  const side = turn === 0 ? "Front" : Math.abs(turn) === 180 ? "Back" : null;
  const bearing = side ?? `${quantity(Math.abs(turn), "°")} ${turn > 0 ? "right" : "left"}`;
  const dial = svg(
    "svg",
    { viewBox: "-30 -30 60 60", "aria-hidden": "true" },
    svg("circle", { class: "ring", r: 25 }),
    svg("path", { class: "hull", d: "M-8 13V-9l3-4h10l3 4v22z" }),
    svg("path", { class: "turret", d: "M-4 6V-2h8v8zM0-2v-17", transform: `rotate(${turret})` }),
    svg("path", { class: "eye", d: "M0-20l-5-9h10z", transform: `rotate(${turn})` }),
  );
  const height = `${quantity(Math.abs(pitch), "°")} ${pitch < 0 ? "below" : "above"}`;
  return [h("span", {}, h("b", {}, bearing), height), dial];
}

/**
 * Such as "Turret" or "Body, front".
 * @param {{part: string, zone: string}} hit
 */
export function layerName({ part, zone }) {
  return capital(part === zone ? part : `${part}, ${zone}`);
}

/** @param {{pixel: any, hits: any[]}} _ */
export function tooltip({ pixel, hits }) {
  const inward = hits.filter((hit) => hit.entering).slice(0, MOST_LAYERS);
  const { words, tone } = OUTCOMES[pixel.outcome];
  const rows = inward.map((hit) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, layerName(hit)),
      h("td", {}, `${quantity(hit.thickness_mm, "mm")} at ${quantity(hit.angle_deg, "°")}`),
      h("td", {}, hit.result === "ricochet" ? "bounce" : number(hit.effective_mm)),
    ),
  );
  const hasWayIn = pixel.effective_mm !== null;
  return [
    h(
      "header",
      {},
      h("strong", {}, hasWayIn ? quantity(pixel.effective_mm, "mm") : "No way in"),
      hasWayIn && h("span", {}, "effective"),
      badge(words, tone),
    ),
    h("table", {}, rows),
    hasWayIn &&
      h("p", {}, `${percent(pixel.chance)} to penetrate · ${quantity(pixel.damage_hp, "HP")} expected`),
  ];
}
