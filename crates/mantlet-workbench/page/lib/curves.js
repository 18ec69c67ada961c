// Line charts that fill any width, and read out their values under the pointer or the arrow keys.

import { fill, h, svg } from "./dom.js";
import { number, quantity } from "./format.js";
import { clamp, stepAbove } from "./numbers.js";

/** @typedef {{quantity: string, unit: string}} Axis */
/**
 * @typedef {object} Series
 * @property {string} name
 * @property {(number | null)[][]} points Each is x and y, in the order of x. A null is left out.
 * @property {boolean} [dashed]
 * @property {number} [color] Without it, its place among the others.
 */
/** @typedef {{y: Axis, series: Series[]}} Panel */
/** @typedef {{x: Axis, panels: Panel[], marks: [number, string][]}} Lines */

const COLORS = 6;
const KEY_STEPS = 50;

/** The color of the series at this place. */
export function seriesColor(/** @type {number} */ at) {
  return `var(--series-${(at % COLORS) + 1})`;
}

/**
 * @param {Panel & {x: Axis, marks?: [number, string][], at?: number}} _
 *   `at` is the x that is read out at rest. Without it, that is the last.
 */
export function curves({ x, y, series, marks = [], at }) {
  const drawn = series.map((it, index) => ({
    ...it,
    color: seriesColor(it.color ?? index),
    points: /** @type {number[][]} */ (it.points.filter((point) => !point.includes(null))),
    reading: h("b"),
    dot: h("i", { class: "curve-dot" }),
  }));
  const all = drawn.flatMap((it) => it.points);
  const across = scale(all.map((it) => it[0]));
  const up = scale([0, ...all.map((it) => it[1])], true);
  const [cursor, place] = [h("i", { class: "curve-cursor" }), h("span", { class: "note" })];
  let shown = 0;

  function readOut(wanted = at ?? across.high) {
    shown = clamp(wanted, across.low, across.high);
    cursor.style.left = `${across.percent(shown)}%`;
    fill(place, `at ${quantity(shown, x.unit, across.decimals + 1)}`);
    for (const { points, reading, dot, color } of drawn) {
      const value = valueAt(points, shown);
      fill(reading, quantity(value, y.unit, up.decimals + 1));
      dot.hidden = value === null;
      Object.assign(dot.style, { color, left: cursor.style.left, bottom: `${up.percent(value ?? 0)}%` });
    }
  }

  const lines = drawn.map(({ points, color, dashed }) => {
    const path = points.map(
      ([x, y]) => `${across.percent(x).toFixed(2)},${(100 - up.percent(y)).toFixed(2)}`,
    );
    return svg("polyline", { points: path.join(" "), class: dashed && "dashed", style: { color } });
  });
  const rules = marks
    .filter(([where]) => where >= across.low && where <= across.high)
    .map(([where, words], row) => {
      const style = { left: `${across.percent(where)}%`, "--row": row % 3 };
      const side = across.percent(where) > 55 ? "before" : "";
      return h("i", { class: `curve-mark ${side}`, style }, h("span", {}, words));
    });
  const plot = h(
    "div",
    { class: "curve-plot", tabindex: 0, role: "img", "aria-label": `${y.quantity} against ${x.quantity}` },
    up.ticks.map((it) => {
      const style = { bottom: `${up.percent(it)}%` };
      return h("i", { class: `curve-y ${it === 0 ? "zero" : ""}`, style }, h("span", {}, up.text(it)));
    }),
    across.ticks.map((it) =>
      h("span", { class: "curve-x", style: { left: `${across.percent(it)}%` } }, across.text(it)),
    ),
    rules,
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, lines),
    cursor,
    drawn.map((it) => it.dot),
  );
  const length = across.high - across.low;
  plot.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    readOut(across.low + (length * (clientX - left)) / width);
  });
  plot.addEventListener("pointerleave", () => readOut());
  plot.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    readOut(shown + (step * length) / KEY_STEPS);
  });
  readOut();

  const legend = drawn.map(({ name, color, dashed, reading }) =>
    h("li", {}, h("i", { class: `swatch ${dashed ? "dashed" : ""}`, style: { color } }), name, reading),
  );
  const caption = h("figcaption", {}, h("h3", {}, y.quantity), place);
  return h("figure", { class: "curves" }, caption, h("ul", { class: "curve-legend" }, legend), plot);
}

/**
 * A stretch that holds `values`, with round ticks.
 * @param {number[]} values
 * @param {boolean} [endsOnTicks]
 */
function scale(values, endsOnTicks = false) {
  let low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  let high = values.reduce((a, b) => Math.max(a, b), low);
  if (high - low < 1e-6) [low, high] = [low - 1, high + 1];
  const step = stepAbove((high - low) / (endsOnTicks ? 4 : 6));
  const [first, last] = [low / step, high / step].map((it) => Number(it.toFixed(6)));
  const [from, to] = endsOnTicks
    ? [Math.floor(first), Math.ceil(last)]
    : [Math.ceil(first), Math.floor(last)];
  if (endsOnTicks) [low, high] = [from * step, to * step];
  const decimals = Math.max(0, -Math.floor(Math.log10(step)));
  return {
    low,
    high,
    decimals,
    ticks: Array.from({ length: to - from + 1 }, (_, at) => (from + at) * step),
    percent: (/** @type {number} */ it) => (100 * (it - low)) / (high - low),
    text: (/** @type {number} */ it) => number(it, decimals),
  };
}

/**
 * The height of the line as it is drawn, if it reaches `x`.
 * @param {number[][]} points
 * @param {number} x
 */
function valueAt(points, x) {
  const next = points.findIndex((it) => it[0] >= x);
  if (next <= 0) return points[0]?.[0] === x ? points[0][1] : null;
  const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}
