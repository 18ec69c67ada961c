// What part of the ground the map shows. +Z is to the right and +X up, so teams face across it.

import { clamp } from "../../lib/numbers.js";

/** In pixels a meter. */
const SCALES = [0.005, 400];
/** The time in which a camera that follows covers most of its way, in seconds. */
const EASE_S = 0.45;

export class Camera {
  x = 0;
  z = 0;
  /** In pixels a meter. */
  scale = 1;
  width = 1;
  height = 1;

  /**
   * Where a place or a point is on screen.
   * @param {number[]} at
   */
  toScreen(at) {
    const [x, z] = [at[0], at[at.length - 1]];
    return [this.width / 2 + (z - this.z) * this.scale, this.height / 2 - (x - this.x) * this.scale];
  }

  /** @param {number[]} pixel */
  toPlace([left, top]) {
    return [this.x - (top - this.height / 2) / this.scale, this.z + (left - this.width / 2) / this.scale];
  }

  /**
   * Lets `pen` draw in meters on the ground plan.
   * @param {CanvasRenderingContext2D} pen
   */
  transform(pen) {
    const [left, top] = this.toScreen([0, 0]);
    pen.transform(0, -this.scale, this.scale, 0, left, top);
  }

  /**
   * The x, z and scale that show all of `points`, and at least `least` meters.
   * @param {number[][]} points
   * @param {number} least
   */
  framing(points, least) {
    const [[x, xs], [z, zs]] = [0, 2].map((axis) => {
      const all = points.map((it) => it[axis]);
      const [low, high] = [Math.min(...all), Math.max(...all)];
      return [(low + high) / 2, Math.max(high - low, least)];
    });
    return [x, z, Math.min((0.78 * this.width) / zs, (0.66 * this.height) / xs)];
  }

  /**
   * Moves toward an x, z and scale for so many seconds, and tells whether there is a way left.
   * @param {number[]} goal
   * @param {number} [seconds]
   */
  approach([x, z, scale], seconds = Infinity) {
    const wanted = clamp(scale, SCALES[0], SCALES[1]);
    const ratio = Math.log(wanted / this.scale);
    const pixels = Math.hypot(x - this.x, z - this.z) * this.scale + Math.abs(ratio) * this.width;
    if (pixels < 0.5) return false;
    const share = 1 - Math.exp(-seconds / EASE_S);
    this.x += (x - this.x) * share;
    this.z += (z - this.z) * share;
    this.scale *= Math.exp(ratio * share);
    return share < 1;
  }

  /**
   * Zooms about a pixel, and then slides the ground by so many.
   * @param {number} factor
   * @param {number[]} about
   * @param {number[]} [slide]
   */
  move(factor, about, [right, down] = [0, 0]) {
    const [x, z] = this.toPlace(about);
    this.scale = clamp(this.scale * factor, SCALES[0], SCALES[1]);
    const [nowX, nowZ] = this.toPlace([about[0] + right, about[1] + down]);
    this.x += x - nowX;
    this.z += z - nowZ;
  }
}

/**
 * Turns the wheel, drags, pinches and keys on `element` into moves, and a press without one into a tap.
 * @param {HTMLElement} element
 * @param {object} _
 * @param {(factor: number, about: number[], slide?: number[]) => void} _.onMove
 * @param {(pixel: number[]) => void} _.onTap
 */
export function followGestures(element, { onMove, onTap }) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  let dragged = 0;
  const apart = () => {
    const [a, b] = fingers.values();
    return b ? Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 : 1;
  };
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
    dragged = 0;
  });
  element.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
    const [was, before] = [fingers.get(pointerId), apart()];
    if (!was) return;
    fingers.set(pointerId, [offsetX, offsetY]);
    const slide = [offsetX - was[0], offsetY - was[1]].map((it) => it / fingers.size);
    dragged += Math.hypot(...slide);
    if (dragged > 3) onMove(apart() / before, was, slide);
  });
  element.addEventListener("pointerup", ({ pointerId, offsetX, offsetY }) => {
    if (fingers.delete(pointerId) && dragged <= 3) onTap([offsetX, offsetY]);
  });
  element.addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    onMove(Math.exp(-clamp(event.deltaY, -120, 120) / 500), [event.offsetX, event.offsetY]);
  };
  element.addEventListener("wheel", onWheel, { passive: false });
  element.addEventListener("keydown", (event) => {
    const factor = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 }[event.key];
    const slide = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[
      event.key
    ];
    if ((!factor && !slide) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    onMove(factor ?? 1, [element.clientWidth / 2, element.clientHeight / 2], slide);
  });
}
