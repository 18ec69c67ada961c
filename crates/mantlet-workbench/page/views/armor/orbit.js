// Moves the camera by pointer, wheel, fingers and keys.

import { clamp, round } from "../../lib/numbers.js";
import { wrap } from "./scene.js";

/** @import { Scene } from "./scene.js" */

const DEGREES_A_PIXEL = 0.35;
/** A press that moves less than this many pixels is a click. */
const SLOP = 4;
const ZOOMS = { min: 0.4, max: 40 };
const SWING_MS = 380;

/**
 * @param {HTMLElement} element
 * @param {Scene} scene
 * @param {{onPoint(pixel: number[] | null): void, onClick(pixel: number[]): void}} _
 *   Pixels are those of CSS, from the element's top left.
 */
export function orbit(element, scene, { onPoint, onClick }) {
  const { state } = scene;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travel = 0;
  const middle = () => [element.clientWidth / 2, element.clientHeight / 2];
  const pixelOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  function turn(/** @type {number[]} */ [right, down]) {
    const pace = DEGREES_A_PIXEL / Math.sqrt(Math.max(1, state.zoom));
    const pitch = clamp(round(state.pitch + down * pace, 1), -90, 90);
    scene.change({ yaw: wrap((state.yaw ?? 0) + right * pace), pitch });
  }

  function slide(/** @type {number[]} */ by) {
    scene.change({ pan: state.pan.map((it, axis) => round(it + by[axis] / element.clientHeight, 4)) });
  }

  /** What is under `pixel` stays there. */
  function magnify(/** @type {number} */ factor, /** @type {number[]} */ pixel) {
    const zoom = round(clamp(state.zoom * factor, ZOOMS.min, ZOOMS.max), 3);
    const pan = state.pan.map((it, axis) => {
      const fixed = (pixel[axis] - middle()[axis]) / element.clientHeight;
      return zoom <= 1 ? 0 : round(fixed + ((it - fixed) * zoom) / state.zoom, 4);
    });
    scene.change({ zoom, pan });
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    travel = pointers.size > 1 || event.button !== 0 ? Infinity : 0;
  });
  element.addEventListener("pointermove", (event) => {
    const [last, pixel] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!last) return onPoint(pixel);
    const by = pixel.map((it, axis) => it - last[axis]);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    travel += Math.hypot(...by);
    if (travel < SLOP) return;
    onPoint(null);
    if (other) {
      const reach = (/** @type {number[]} */ it) => Math.hypot(it[0] - other[0], it[1] - other[1]) + 1;
      magnify(reach(pixel) / reach(last), other);
    } else if (event.shiftKey || event.buttons > 1) slide(by);
    else turn(by);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < SLOP) onClick(pixelOf(event));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("pointerleave", () => onPoint(null));
  element.addEventListener("blur", () => onPoint(null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    magnify(2 ** (-clamp(event.deltaY, -120, 120) / 400), pixelOf(event));
  };
  element.addEventListener("wheel", onWheel, { passive: false });

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = event.shiftKey ? slide : turn;
    const keys = {
      ArrowLeft: () => move([-14, 0]),
      ArrowRight: () => move([14, 0]),
      ArrowUp: () => move([0, -14]),
      ArrowDown: () => move([0, 14]),
      "+": () => magnify(1.2, middle()),
      "=": () => magnify(1.2, middle()),
      "-": () => magnify(1 / 1.2, middle()),
      q: () => scene.change({ turret: wrap(state.turret - 5) }),
      e: () => scene.change({ turret: wrap(state.turret + 5) }),
      Enter: () => onClick(middle()),
    };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[/** @type {keyof typeof keys} */ (event.key)]();
    onPoint(middle());
  });
}

let swings = 0;

/**
 * Moves the camera there smoothly, with the unit in the middle.
 * @param {Scene} scene
 * @param {{yaw: number, pitch: number, zoom?: number}} goal
 */
export function swing(scene, { yaw, pitch, zoom = 1 }) {
  const [first, start, own] = [{ ...scene.state }, performance.now(), ++swings];
  const isInstant = matchMedia("(prefers-reduced-motion)").matches;
  const step = () => {
    if (own !== swings) return;
    const time = isInstant ? 1 : Math.min(1, (performance.now() - start) / SWING_MS);
    const left = (1 - time) ** 3;
    scene.change({
      yaw: wrap(yaw + left * wrap((first.yaw ?? 0) - yaw)),
      pitch: round(pitch + left * (first.pitch - pitch), 1),
      zoom: round(zoom * (first.zoom / zoom) ** left, 3),
      pan: first.pan.map((it) => round(it * left, 4)),
    });
    if (time < 1) requestAnimationFrame(step);
  };
  step();
}
