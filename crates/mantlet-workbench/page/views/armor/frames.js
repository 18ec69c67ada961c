// Gets the engine's pictures, and shows the newest.

import { send } from "../../lib/api.js";
import { latest } from "../../lib/latest.js";

/** @import { Scene } from "./scene.js" */
/**
 * @typedef {object} Frame
 * @property {ImageBitmap} picture
 * @property {any} report That of `map`, or null for an X-ray.
 * @property {string} command
 * @property {import("./trace.js").Trace | null} trace
 * @property {number} next_scale
 */

/** After this long without a change, the full picture is drawn. */
const REST_MS = 130;
/** Sharper screens get no more pixels than this for each of CSS. */
const MOST_DENSITY = 2;

/**
 * @param {Scene} scene
 * @param {{map: object, xray: boolean, scale?: number}} request
 * @param {AbortSignal} signal
 * @returns {Promise<Frame>}
 */
export async function fetchFrame(scene, request, signal) {
  const body = { ...request, shot: scene.shot, penetration_mm: scene.state.fought?.penetration_mm };
  const response = await send(scene.path("armor/frame"), body, { signal });
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = bytes.indexOf("\n".charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes.subarray(end + 1)]));
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), picture };
}

/** @param {number[]} size In CSS pixels. */
export function sharp(size) {
  return size.map((side) => side * Math.min(devicePixelRatio, MOST_DENSITY));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 */
export function paint(canvas, picture) {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
}

/**
 * Makes the function to call on each change. During a move it asks for one draft at a time, of the newest
 * state, and for the full picture once that pauses. A change drops a full picture that is under way.
 * @param {object} _
 * @param {Scene} _.scene
 * @param {() => number[]} _.size In CSS pixels.
 * @param {(frame: Frame, isFull: boolean) => void} _.onFrame
 * @param {(error: unknown) => void} _.onError
 * @param {AbortSignal} _.signal
 */
export function frames({ scene, size, onFrame, onError, signal }) {
  let [scale, resting, full] = [1, 0, new AbortController()];
  let isDraftDue = false;

  async function drawFull() {
    full = new AbortController();
    const own = AbortSignal.any([signal, full.signal]);
    try {
      const frame = await fetchFrame(scene, { map: scene.map(sharp(size())), xray: scene.state.xray }, own);
      if (!own.aborted) onFrame(frame, true);
    } catch (error) {
      if (!own.aborted) onError(error);
    }
  }

  const draw = latest(async (isStale) => {
    if (!isDraftDue) {
      resting = setTimeout(drawFull);
      return;
    }
    isDraftDue = false;
    try {
      const map = { ...scene.map(size()), draft: true };
      const frame = await fetchFrame(scene, { map, xray: scene.state.xray, scale }, signal);
      scale = frame.next_scale;
      onFrame(frame, false);
      if (!isStale()) resting = setTimeout(drawFull, REST_MS);
    } catch (error) {
      if (!signal.aborted && !isStale()) onError(error);
    }
  });

  return (/** @type {boolean} */ isMove) => {
    isDraftDue ||= isMove;
    clearTimeout(resting);
    full.abort();
    draw();
  };
}
