// What the user has clicked on a dropped model, and the pack keys that say the same.

import { round } from "../../lib/numbers.js";

/**
 * Triangles, by an object's name, a box, or both. The box is in lengths of the model, so that it
 * holds when the model is scaled, and null where it is open.
 * @typedef {{name?: string, box?: (number | null)[][], whole?: boolean}} Selection
 * @typedef {{label: string, where: Selection, part?: string, mm?: number, spaced?: boolean}} Mark
 */
/**
 * @typedef {object} Design
 * @property {string} name
 * @property {string} parent The tank that it extends.
 * @property {string} forward
 * @property {string} up
 * @property {number} length In meters.
 * @property {number} armor In millimeters.
 * @property {boolean} skin
 * @property {Mark[]} marks
 */
/** @typedef {{part: string, piece: string, zone: string, plate_m: number[][], shape_m: number[][]}} Surface */

/** A box reaches this much farther, in meters, so that rounding loses nothing. */
const MARGIN_M = 0.003;
/** The keys of a region, for the low and the high end of x, y and z. */
const SIDES = [
  ["left_of", "above", "ahead_of"],
  ["right_of", "below", "behind"],
];

/**
 * What a click takes. A turret brings what stands on it, a gun what lies within it, and a track or
 * a wheel its fellows at that height.
 * @param {Surface} surface
 * @param {{scope: string, part?: string, isNamed: boolean, length: number}} _
 * @returns {Selection}
 */
export function select({ piece, plate_m, shape_m }, { scope, part, isNamed, length }) {
  const name = isNamed && piece ? piece : undefined;
  if (scope === "object" && name) return { name };
  const scaled = (/** @type {(number | null)[][]} */ box) =>
    box.map((corner) => corner.map((it) => (it === null ? null : it / length)));
  if (scope === "plate") return { name, box: scaled(plate_m) };

  const [low, high] = shape_m;
  const center = low.map((it, axis) => (it + high[axis]) / 2);
  const height = [null, center[1], null];
  /** @type {Record<string, (number | null)[][]>} */
  const boxes = { turret: [low, [high[0], null, high[2]]], gun: shape_m, tracks: [height, height] };
  return { box: scaled(boxes[part ?? ""] ?? [center, center]), whole: true };
}

/**
 * The tank's table in a pack.
 * @param {Design} design
 * @param {Record<string, string[]>} guessed The objects that the engine puts in each part by their names.
 */
export function tankKeys({ parent, forward, up, length, armor, skin, marks }, guessed) {
  /** @type {Record<string, unknown[]>} */
  const parts = {};
  const claimed = marks.filter((it) => it.part && !it.where.box).map((it) => it.where.name);
  for (const { part, where } of marks) {
    if (!part) continue;
    // A part's key replaces the guess, so it starts with that.
    parts[part] ??= part === "body" ? [] : (guessed[part] ?? []).filter((it) => it && !claimed.includes(it));
    parts[part].push(where.name ?? region(where, length));
  }
  const plates = marks
    .filter((it) => !it.part)
    .map(({ where, mm, spaced }) => ({
      name: where.name,
      region: region(where, length),
      thickness: `${mm} mm`,
      spaced: spaced || undefined,
    }));
  const model = { length: `${length} m`, forward, up, skin, ...parts };
  return { extends: parent, armor: `${armor} mm`, plates, model };
}

/**
 * @param {Selection} selection
 * @param {number} length
 */
function region({ box, whole }, length) {
  if (!box) return undefined;
  const sides = box.flatMap((corner, end) =>
    corner.flatMap((it, axis) =>
      it === null ? [] : [[SIDES[end][axis], `${round(it * length + (end ? MARGIN_M : -MARGIN_M), 3)} m`]],
    ),
  );
  return { ...Object.fromEntries(sides), whole };
}
