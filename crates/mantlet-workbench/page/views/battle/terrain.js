// The ground: shaded relief, contours, a grid, and what stands on it.

import { clamp, stepBelow } from "../../lib/numbers.js";
import { arc, blank, FAINT, paint, pathOf, stroke, write } from "./look.js";

/** @import { Camera } from "./camera.js" */
/** @import { Stage } from "./types.js" */

const [LOW, HIGH] = [
  [33, 46, 50],
  [72, 84, 68],
];
/** About so many contours lie between the lowest and the highest ground. */
const CONTOURS = 12;
/** An obstacle is named once it is this many pixels long. */
const NAMED_PX = 26;

const CROWNS = new OffscreenCanvas(16, 16);
Object.assign(/** @type {OffscreenCanvasRenderingContext2D} */ (CROWNS.getContext("2d")), {
  fillStyle: "#62a86c",
}).fill(arc([8, 8], 4.5));

/**
 * Makes the function that draws a stage's ground.
 * @param {Stage} stage
 */
export function terrain({ ground, obstacles }) {
  const [across, along] = ground.size_m;
  const low = ground.heights_m.reduce((a, b) => Math.min(a, b));
  const rise = ground.heights_m.reduce((a, b) => Math.max(a, b)) - low;
  const interval = rise > 0 ? stepBelow((2 * rise) / CONTOURS) : 0;
  const [image, lines] = [relief(ground, low, rise), interval ? contours(ground, interval) : new Path2D()];
  const props = obstacles.map((it) => ({ ...it, path: pathOf(it.faces_m), ...extent(it.faces_m.flat()) }));

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  return (canvas, camera) => {
    const { pen, height } = blank(canvas);
    const [pixel, step] = [1 / camera.scale, stepBelow(140 / camera.scale)];
    pen.save();
    camera.transform(pen);
    pen.drawImage(image, -across / 2, -along / 2, across, along);
    pen.lineCap = "butt";
    stroke(pen, lines, "#d8e6d21f", pixel);
    stroke(pen, grid(camera, step, ground.size_m), interval ? "#ffffff09" : "#ffffff10", pixel);
    for (const { path, conceals, height_m } of props) {
      const shadow = Math.min(0.3 * height_m, 10 * pixel);
      pen.translate(-shadow, shadow);
      paint(pen, path, conceals === null ? "#0000005a" : "#00000024");
      pen.translate(shadow, -shadow);
      if (conceals === null) {
        stroke(pen, path, "#b4bac2", 2 * pixel);
        stroke(pen, path, "#737b86", 0.5 * pixel);
        paint(pen, path, "#737b86");
      } else {
        pen.globalAlpha = 0.55 + 0.45 * conceals;
        // A ring of dots along the edge makes it leafy.
        Object.assign(pen, { lineCap: "round" }).setLineDash([0, 5 * pixel]);
        stroke(pen, path, "#3f7d4c", 6 * pixel);
        pen.setLineDash([]);
        paint(pen, path, "#3f7d4c");
        paint(pen, path, leaves(pen, pixel));
        pen.globalAlpha = 1;
      }
    }
    pen.restore();

    for (const { name, conceals, bottom, length } of props) {
      const [left, top] = camera.toScreen(bottom);
      const color = conceals === null ? FAINT : "#8cc497";
      if (length * camera.scale > NAMED_PX) write(pen, name, [left, top + 13], color);
    }
    const [left, top, right] = [14, height - 14, 14 + step * camera.scale];
    stroke(
      pen,
      [
        [left, top - 4],
        [left, top],
        [right, top],
        [right, top - 4],
      ],
      FAINT,
      1,
    );
    const hills = interval ? `, contours every ${distance(interval)}` : "";
    write(pen, distance(step) + hills, [left + 5, top - 6], FAINT, "left");
  };
}

/**
 * A pattern of crowns that keeps its size on screen.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} pixel In meters.
 */
function leaves(pen, pixel) {
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(CROWNS, "repeat"));
  pattern.setTransform(new DOMMatrix().rotate(25).scale(pixel / 2));
  return pattern;
}

/** @param {number} meters */
function distance(meters) {
  return meters >= 1000 ? `${meters / 1000} km` : `${Number(meters.toPrecision(2))} m`;
}

/**
 * The middle of a shape's lower edge on screen, and its longer side.
 * @param {number[][]} corners
 */
function extent(corners) {
  const [xs, zs] = [0, 1].map((axis) => corners.map((it) => it[axis]).sort((a, b) => a - b));
  const [wide, long] = [xs, zs].map((all) => all[all.length - 1] - all[0]);
  return { bottom: [xs[0], zs[0] + long / 2], length: Math.max(wide, long) };
}

/**
 * A pixel for each height, lighter with height and on slopes that face the screen's upper left.
 * @param {Stage["ground"]} ground
 * @param {number} low
 * @param {number} rise
 */
function relief({ samples, heights_m: heights }, low, rise) {
  const within = (/** @type {number} */ it) => clamp(it, 0, samples - 1);
  const at = (/** @type {number} */ x, /** @type {number} */ z) => heights[within(z) * samples + within(x)];
  const facing = heights.map((_, index) => {
    const [x, z] = [index % samples, Math.floor(index / samples)];
    return at(x - 1, z) - at(x + 1, z) + at(x, z + 1) - at(x, z - 1);
  });
  // Low hills are shaded as strongly as high ones.
  const usual = Math.sqrt(facing.reduce((sum, it) => sum + it * it, 0) / facing.length) || 1;
  const pixels = heights.flatMap((height, index) => {
    const [share, light] = [
      rise ? (height - low) / rise : 0.12,
      1 + 0.42 * Math.tanh(facing[index] / usual / 2),
    ];
    return [...LOW.map((dark, hue) => (dark + (HIGH[hue] - dark) * share) * light), 255];
  });
  const image = new OffscreenCanvas(samples, samples);
  image.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), samples), 0, 0);
  return image;
}

/**
 * By marching squares.
 * @param {Stage["ground"]} ground
 * @param {number} interval
 */
function contours({ size_m, samples, heights_m }, interval) {
  const path = new Path2D();
  const corner = (/** @type {number} */ x, /** @type {number} */ z) => [
    (x / (samples - 1) - 0.5) * size_m[0],
    (z / (samples - 1) - 0.5) * size_m[1],
    heights_m[z * samples + x] / interval,
  ];
  for (let z = 0; z < samples - 1; z++) {
    for (let x = 0; x < samples - 1; x++) {
      const corners = [corner(x, z), corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)];
      const levels = corners.map((it) => it[2]);
      for (let level = Math.floor(Math.min(...levels)) + 1; level <= Math.max(...levels); level++) {
        let isOpen = false;
        corners.forEach((a, side) => {
          const b = corners[(side + 1) % 4];
          if (a[2] < level === b[2] < level) return;
          const share = (level - a[2]) / (b[2] - a[2]);
          path[isOpen ? "lineTo" : "moveTo"](a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share);
          isOpen = !isOpen;
        });
      }
    }
  }
  return path;
}

/**
 * The lines that are both on the map and on screen.
 * @param {Camera} camera
 * @param {number} step
 * @param {number[]} size
 */
function grid(camera, step, size) {
  const [[right, near], [left, far]] = [
    camera.toPlace([0, camera.height]),
    camera.toPlace([camera.width, 0]),
  ];
  const [x0, x1] = [Math.max(right, -size[0] / 2), Math.min(left, size[0] / 2)];
  const [z0, z1] = [Math.max(near, -size[1] / 2), Math.min(far, size[1] / 2)];
  const path = new Path2D();
  for (let x = Math.ceil(x0 / step) * step; x <= x1 && z0 < z1; x += step) path.rect(x, z0, 0, z1 - z0);
  for (let z = Math.ceil(z0 / step) * step; z <= z1 && x0 < x1; z += step) path.rect(x0, z, x1 - x0, 0);
  return path;
}
