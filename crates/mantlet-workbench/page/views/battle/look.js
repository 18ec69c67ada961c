// The colors and words that the map, the timeline and the story share.

import { link } from "../../lib/address.js";

/** @import { Line, Shot, Stage, UnitType } from "./types.js" */

const style = getComputedStyle(document.documentElement);

/** @param {string} name */
export const token = (name) => style.getPropertyValue(`--${name}`);

export const INK = token("ink");
export const FAINT = token("faint");
export const SUNKEN = token("sunken");
export const ACCENT = token("accent");
export const FONT = `500 11px ${style.fontFamily}`;
export const DEGREE = Math.PI / 180;

const SERIES = [2, 1, 3, 4, 5, 6].map((number) => token(`series-${number}`));
/** @type {Map<string, string>} */
const NAMED = new Map([
  ["red", "#f4735f"],
  ["blue", token("series-1")],
]);

/**
 * @param {Stage} stage
 * @param {number} team
 */
export function teamColor({ teams, crowd }, team) {
  const free = SERIES.filter((color) => !teams.some((name) => NAMED.get(name) === color));
  return team === crowd ? FAINT : (NAMED.get(teams[team]) ?? free[team % free.length]);
}

/**
 * Each kind of hit, with its word for each kind of unit.
 * @type {Partial<Record<Line["tone"], {color: string, words: Record<UnitType["kind"], string>}>>}
 */
export const HITS = {
  penetrated: { color: ACCENT, words: { tank: "Penetrated", airship: "Hit", person: "Hurt" } },
  stopped: { color: token("soft"), words: { tank: "Stopped", airship: "Stopped", person: "Held" } },
  ricochet: { color: token("good"), words: { tank: "Ricochet", airship: "Ricochet", person: "Glanced" } },
  destroyed: { color: token("bad"), words: { tank: "Destroyed", airship: "Destroyed", person: "Fallen" } },
};

/**
 * The address of the Armor view, with this shot fired.
 * @param {Shot} shot
 * @param {import("./film.js").Film} film
 */
export function armorLink(
  { target, shell, from_m, at_m, turret_deg, elevation_deg, penetration_mm, outcome },
  { set, hasOtherPacks },
) {
  return link("armor", {
    unit: target,
    shell,
    turret: turret_deg,
    elevation: elevation_deg,
    from: from_m,
    at: at_m,
    fought: { penetration_mm, outcome, hasOtherPacks },
    set: set.length > 0 ? set : undefined,
  });
}

/**
 * Such as "1:07.3".
 * @param {number} seconds
 */
export function clock(seconds) {
  const tenths = Math.round(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * Gives a canvas as many pixels as it covers, and its context in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function blank(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const [across, down] = [width, height].map((it) => Math.round(it * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: FONT, lineJoin: "round", lineCap: "round" });
  return { pen, width, height };
}

/**
 * Closed shapes as one path.
 * @param {number[][][]} polygons
 */
export function pathOf(polygons) {
  const path = new Path2D();
  for (const corners of polygons.filter((it) => it.length > 0)) {
    path.moveTo(corners[0][0], corners[0][1]);
    for (const [x, z] of corners) path.lineTo(x, z);
    path.closePath();
  }
  return path;
}

/**
 * A part of a circle, which is all of it by default.
 * @param {number[]} center
 * @param {number} radius
 * @param {number} [from]
 * @param {number} [to]
 */
export function arc([x, y], radius, from = 0, to = 2 * Math.PI) {
  const path = new Path2D();
  path.arc(x, y, radius, from, to);
  return path;
}

/**
 * Strokes a path, or the line through some points.
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D | number[][]} shape
 * @param {string} color
 * @param {number} width
 */
export function stroke(pen, shape, color, width) {
  const path = shape instanceof Path2D ? shape : new Path2D();
  if (Array.isArray(shape)) for (const [x, y] of shape) path.lineTo(x, y);
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string | CanvasGradient | CanvasPattern} color
 */
export function paint(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(path);
}

/**
 * Text that can be read on any ground.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number[]} at
 * @param {string} color
 * @param {CanvasTextAlign} [textAlign]
 */
export function write(pen, text, [x, y], color, textAlign = "center") {
  Object.assign(pen, { textAlign, strokeStyle: `${SUNKEN}b0`, lineWidth: 3, fillStyle: color });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
