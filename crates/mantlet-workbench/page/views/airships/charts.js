// A flight's curves, and its track from above.

import { curves, seriesColor } from "../../lib/curves.js";
import { h, svg } from "../../lib/dom.js";
import { quantity } from "../../lib/format.js";
import { stepAbove } from "../../lib/numbers.js";

/** @import { Flight, Sample } from "./index.js" */
/** @import { Series } from "../../lib/curves.js" */
/** @typedef {(sample: Sample) => number | null} Reading */

const TIME = { quantity: "Time", unit: "s" };
const TRACK = { width: 340, height: 138, margin: 10 };

/**
 * @param {Flight[]} flights
 * @param {{time_s: number, what: string}[]} timeline
 */
export function charts(flights, timeline) {
  const [first] = flights;
  /** @type {[number, string][]} */
  const marks = timeline.map((it) => [it.time_s, it.what]);
  /** @type {(quantity: string, unit: string, series: Series[]) => HTMLElement} */
  const chart = (quantity, unit, series) => curves({ x: TIME, y: { quantity, unit }, series, marks });
  const each = (/** @type {Reading} */ read) => flights.map((it) => curve(it.ship, it, read));
  const speed = each((it) => it.speed_m_s);
  const [engines, balloon] = ["engines", "balloon"].map((name) => each((it) => 100 * it[`${name}_share`]));
  const turning = chart(
    "Turn rate",
    "°/s",
    each((it) => it.turn_deg_s),
  );
  const climbing = chart(
    "Climb",
    "m/s",
    each((it) => it.climb_m_s),
  );
  const terminal = { ...curve("terminal", first, (it) => it.terminal_speed_m_s), dashed: true, color: 0 };
  const forces = ["thrust", "drag"].map((name) => curve(name, first, (it) => it[`${name}_n`] / 1e3));
  const health = [
    { ...engines[0], name: "engines" },
    { ...balloon[0], name: "balloon" },
  ];
  const [one, two, three] =
    flights.length === 1
      ? [chart("Speed", "m/s", [...speed, terminal]), chart("Forces", "kN", forces), chart("HP", "%", health)]
      : [chart("Speed", "m/s", speed), chart("Engine HP", "%", engines), chart("Balloon HP", "%", balloon)];
  const all = [one, track(flights), turning, climbing, two, three];
  return h(
    "div",
    { class: "columns" },
    all.map((it) => h("section", { class: "card" }, it)),
  );
}

/**
 * @param {string} name
 * @param {Flight} flight
 * @param {Reading} read
 * @returns {Series}
 */
function curve(name, { start, samples }, read) {
  return { name, points: [start, ...samples].map((it) => [it.time_s, read(it)]) };
}

/** The ships start toward the right, so that their own right is down. */
function track(/** @type {Flight[]} */ flights) {
  const { width, height, margin } = TRACK;
  const paths = flights.map(({ start, samples }) =>
    [start, ...samples].map(({ position_m: [x, , z] }) => [z, -x]),
  );
  const [along, aside] = [0, 1].map((axis) => {
    const values = paths.flat().map((it) => it[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, length: high - low };
  });
  const perUnit = Math.max(along.length / (width - 2 * margin), aside.length / (height - 2 * margin), 0.1);
  const place = (/** @type {number[]} */ [x, y]) => [
    (x - along.middle) / perUnit,
    (y - aside.middle) / perUnit,
  ];
  const square = stepAbove(24 * perUnit);
  const [[startX, startY], size] = [place([0, 0]), square / perUnit];
  const grid = svg(
    "pattern",
    { id: "track-grid", x: startX, y: startY, width: size, height: size, patternUnits: "userSpaceOnUse" },
    svg("path", { d: `M${size} 0H0V${size}`, class: "grid" }),
  );
  const lines = paths.map((path, at) => {
    const [points, turned] = [path.map(place), flights[at].samples.at(-1)?.turned_deg];
    const bow = { d: "M7 0-5 4.5-2.5 0-5-4.5Z", transform: `translate(${points.at(-1)}) rotate(${turned})` };
    const line = svg("polyline", { points: points.join(" ") });
    return svg("g", { style: { color: seriesColor(at) } }, line, svg("path", bow));
  });
  const flown = flights.map(({ ship, samples }, at) =>
    h(
      "li",
      {},
      h("i", { class: "swatch", style: { color: seriesColor(at) } }),
      ship,
      h("b", {}, quantity(samples.at(-1)?.distance_m, "m")),
    ),
  );
  const viewBox = [-width / 2, -height / 2, width, height].join(" ");
  const ground = {
    x: -2 * width,
    y: -height,
    width: 4 * width,
    height: 2 * height,
    fill: "url(#track-grid)",
  };
  const note = h("span", { class: "note" }, `a square is ${quantity(square, "m")}`);
  return h(
    "figure",
    { class: "curves" },
    h("figcaption", {}, h("h3", {}, "Track"), note),
    h("ul", { class: "curve-legend" }, flown),
    svg(
      "svg",
      { class: "track", viewBox, role: "img", "aria-label": "The track from above" },
      grid,
      svg("rect", ground),
      svg("circle", { cx: startX, cy: startY, r: 3 }),
      lines,
    ),
  );
}
