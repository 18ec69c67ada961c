// The picture in the middle, and all that lies over it.

import { call, Refusal } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { fill, h, svg } from "../../lib/dom.js";
import { latest } from "../../lib/latest.js";
import { clamp } from "../../lib/numbers.js";
import { failure, loading } from "../../lib/states.js";
import { frames, paint } from "./frames.js";
import { compass, headline, legend, tooltip, xrayLegend } from "./hud.js";
import { orbit, swing } from "./orbit.js";
import { drawTrace } from "./trace.js";

/** @import { Scene } from "./scene.js" */

const HELP =
  "Armor map. Arrow keys orbit, with Shift they pan, plus and minus zoom, Q and E turn the turret, " +
  "and Enter acts on the middle.";

/** What changes many times a second, and is followed in drafts. */
const MOVING = ["yaw", "pitch", "zoom", "pan", "turret", "elevation", "range"];

/** @type {[string, {yaw: number, pitch: number, isLong?: boolean}][]} */
const PLACES = [
  ["Front", { yaw: 0, pitch: 0 }],
  ["Angled", { yaw: 35, pitch: 14 }],
  ["Side", { yaw: 90, pitch: 0, isLong: true }],
  ["Back", { yaw: 180, pitch: 0 }],
  ["Top", { yaw: 90, pitch: 90, isLong: true }],
];

/**
 * @param {object} _
 * @param {Scene} _.scene
 * @param {(map: object) => Promise<void>} _.onClick With the fields of `map` for that pixel.
 * @param {(command: string) => void} _.onCommand
 * @param {AbortSignal} _.signal
 */
export function stage({ scene, onClick, onCommand, signal }) {
  const canvas = h("canvas");
  const lines = svg("svg", { class: "trace", "aria-hidden": "true" });
  const surface = h(
    "div",
    { class: "surface", tabindex: 0, role: "application", "aria-label": HELP },
    canvas,
    lines,
  );
  const figures = h("div", { class: "figures" });
  const keys = h("div", { class: "legend" });
  const bearing = h("div", { class: "bearing" });
  const tip = h("div", { class: "tip", role: "status", hidden: true });
  const notice = h("div", { class: "notice" }, loading("Drawing"));
  const places = PLACES.map(([name, goal]) =>
    button(name, () => swing(scene, { ...goal, zoom: goal.isLong ? scene.wholeZoom : 1 }), { kind: "quiet" }),
  );
  const bar = h("div", { class: "places", role: "group", "aria-label": "Look from" }, places);
  const element = h(
    "div",
    { class: "stage", "aria-busy": "true" },
    surface,
    figures,
    bar,
    keys,
    bearing,
    tip,
    notice,
  );

  const size = () => [surface.clientWidth, surface.clientHeight];
  const mapAt = (/** @type {number[]} */ pixel) => ({
    ...scene.map(size()),
    pixel: pixel.map((it, axis) => clamp(Math.floor(it), 0, size()[axis] - 1)),
  });

  function showError(/** @type {unknown} */ error) {
    if (signal.aborted) return;
    fill(notice, failure(error));
    element.classList.add("failed");
    element.ariaBusy = "false";
    onCommand("");
  }

  const redraw = frames({
    scene,
    size,
    signal,
    onError: showError,
    onFrame({ picture, report, trace, command }, isFull) {
      paint(canvas, picture);
      fill(lines, trace && drawTrace(trace, size(), !report));
      fill(figures, report && headline(report));
      fill(keys, report ? legend(report.legend) : trace && xrayLegend());
      fill(notice);
      element.classList.remove("failed");
      element.ariaBusy = String(!isFull);
      if (isFull) onCommand(command);
    },
  });

  /** @type {number[] | null} */
  let pointed = null;
  const probe = latest(async () => {
    const pixel = pointed;
    if (!pixel) return;
    // The picture tells of any refusal.
    const reading = await call(scene.path("armor/pixel"), mapAt(pixel), { signal }).catch((error) => {
      if (!(error instanceof Refusal || signal.aborted)) throw error;
    });
    tip.hidden = !pointed || !reading?.hits.length;
    if (!tip.hidden) placeTip(fill(tip, tooltip(reading)), pointed ?? pixel, size());
  });

  orbit(surface, scene, {
    onClick: (pixel) => onClick(mapAt(pixel)).catch(showError),
    onPoint(pixel) {
      pointed = pixel;
      if (pixel) placeTip(tip, pixel, size());
      else tip.hidden = true;
      probe();
    },
  });

  function update(/** @type {boolean} */ isMove) {
    fill(bearing, compass(scene.state));
    if (signal.aborted || size().includes(0)) return;
    element.ariaBusy = "true";
    redraw(isMove);
    probe();
  }
  scene.watch([], (keys) => {
    if (keys.some((key) => key !== "tab")) update(keys.some((key) => MOVING.includes(key)));
  });
  const resizes = new ResizeObserver(() => update(true));
  resizes.observe(surface);
  signal.addEventListener("abort", () => resizes.disconnect());
  return element;
}

/**
 * Beside the pointer, on the side that has room.
 * @param {HTMLElement} tip
 * @param {number[]} pixel
 * @param {number[]} room
 */
function placeTip(tip, pixel, room) {
  const [x, y] = [tip.offsetWidth, tip.offsetHeight].map((extent, axis) => {
    const after = pixel[axis] + 18;
    return after + extent < room[axis] ? after : Math.max(4, pixel[axis] - 18 - extent);
  });
  tip.style.translate = `${x}px ${y}px`;
}
