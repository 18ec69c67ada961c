// A shot's lines over a picture. The engine says where they show.

import { svg } from "../../lib/dom.js";

/**
 * Places are shares of the picture's width and height.
 * @typedef {object} Trace
 * @property {number[][]} path
 * @property {[number[] | null, string][]} hits
 * @property {number[][][]} fragments
 * @property {{component: string, touch: string, center: number[] | null, edges: number[][][]}[]} volumes
 */

const MOST_NUMBERED = 9;
/** The room that a number and a line of a name take, in pixels. */
const BADGE = 21;
const LINE = 15;

/**
 * Over a map, only the path and the hits are drawn. Over an X-ray, the insides are too.
 * @param {Trace} trace
 * @param {number[]} size In CSS pixels.
 * @param {boolean} showsInsides
 */
export function drawTrace({ path, hits, fragments, volumes }, size, showsInsides) {
  const pixel = (/** @type {number[]} */ place) => place.map((share, axis) => share * size[axis]);
  const lines = (/** @type {string} */ kind, /** @type {number[][][]} */ strokes) =>
    svg("path", { class: kind, d: strokes.map((it) => `M${it.map(pixel).join("L")}`).join("") });

  /** @type {number[][]} */
  const taken = [];
  const marks = hits.slice(0, showsInsides ? MOST_NUMBERED : 1).map(([place, result], at) => {
    if (!place) return null;
    const [x, y] = pixel(place);
    if (!showsInsides) return svg("circle", { class: "impact", cx: x, cy: y, r: 7 });
    let [left, top] = [x, y - 28];
    while (taken.some((it) => Math.hypot(it[0] - left, it[1] - top) < BADGE)) left += 3;
    taken.push([left, top]);
    return svg(
      "g",
      { class: `hit ${result}` },
      svg("line", { x1: x, y1: y, x2: left, y2: top }),
      svg("circle", { cx: x, cy: y, r: 3.5 }),
      svg("circle", { cx: left, cy: top, r: 9 }),
      svg("text", { x: left, y: top }, at + 1),
    );
  });
  const shell = path.length > 1 && [lines("glow", [path]), lines("shell", [path])];
  if (!showsInsides) return svg("g", { class: "over-map" }, shell, marks);

  const touched = volumes.filter((it) => it.touch !== "none");
  const names = touched.map(({ component, touch, center }, at) => {
    if (!center || touched.findIndex((it) => it.component === component) < at) return null;
    let [x, y] = pixel(center);
    y += LINE;
    while (taken.some((it) => Math.abs(it[0] - x) < 64 && Math.abs(it[1] - y) < LINE)) y += 3;
    taken.push([x, y]);
    return svg("text", { class: `name ${touch}`, x, y }, component);
  });
  const boxes = volumes.map((it) => lines(`volume ${it.touch}`, it.edges));
  return svg("g", {}, boxes, lines("fragments", fragments), shell, arrowhead(path.map(pixel)), marks, names);
}

/**
 * At the start of a path, pointing along it.
 * @param {number[][]} path In pixels.
 */
function arrowhead([start, next]) {
  if (!next) return null;
  const degrees = (Math.atan2(next[1] - start[1], next[0] - start[0]) * 180) / Math.PI;
  const transform = `translate(${start}) rotate(${degrees})`;
  return svg("path", { class: "shell", d: "M-2-5 5 0-2 5M5-5 12 0 5 5", transform });
}
