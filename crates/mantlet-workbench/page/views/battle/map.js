// The tactical map: its layers, its camera, and the hits that can be clicked on it.

import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { clamp } from "../../lib/numbers.js";
import { Camera, followGestures } from "./camera.js";
import { drawAim, drawAltitudes, drawShots } from "./effects.js";
import { drawLabels, drawUnits, drawViews, place } from "./figures.js";
import { armorLink, blank, HITS } from "./look.js";
import { terrain } from "./terrain.js";

/** @import { Placed } from "./figures.js" */
/** @import { Line, Scene, Stage } from "./types.js" */

/** How long a hit is flagged, on the battle's clock. */
const FLAG_S = 2.5;
const MOST_FLAGS = 5;
/** Half the width and height that a flag takes. */
const FLAG_PX = [40, 10];
/** A unit this many pixels from the pointer is pointed at. */
const NEAR_PX = 18;
/** The camera shows at least so many times a unit's length. */
const LEAST_LENGTHS = 6;

/**
 * @param {object} _
 * @param {{camera: number[]}} _.state Its x, z and scale, or none while it follows the fight.
 * @param {(unit: number) => void} _.onSelect
 * @param {() => void} _.onChange When it must be drawn again.
 */
export function tacticalMap({ state, onSelect, onChange }) {
  const camera = new Camera();
  const ground = h("canvas", { "aria-hidden": "true" });
  const label = "Map. Arrow keys pan, plus and minus zoom, and the space bar pauses.";
  const canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": label });
  const flags = h("div", { class: "flags" });
  const middle = () => [camera.width / 2, camera.height / 2];
  const follow = button("Follow", () => setCamera([]), { title: "Follow the fight" });
  const zooms = [
    button("+", () => move(1.5, middle()), { title: "Zoom in" }),
    button("−", () => move(1 / 1.5, middle()), { title: "Zoom out" }),
  ];
  const element = h(
    "div",
    { class: "map" },
    ground,
    canvas,
    flags,
    h("div", { class: "zoom" }, follow, zooms),
  );

  /** @type {{stage: Stage, draw: ReturnType<typeof terrain>, view: string} | undefined} */
  let land;
  /** @type {Placed[]} */
  let placed = [];
  /** @type {Map<Line, HTMLElement>} */
  let flagged = new Map();
  /** A player's camera stays on their unit, so it only zooms. */
  let [isPlaying, playerZoom] = [false, 1];

  function setCamera(/** @type {number[]} */ view) {
    state.camera = view.map((it) => Number(it.toPrecision(6)));
    onChange();
  }

  /** @type {Parameters<typeof followGestures>[1]["onMove"]} */
  function move(factor, about, slide) {
    if (isPlaying) {
      playerZoom = clamp(playerZoom * factor, 0.2, 20);
      return onChange();
    }
    camera.move(factor, about, slide);
    setCamera([camera.x, camera.z, camera.scale]);
  }

  /**
   * The nearest unit at a pixel.
   * @param {number[]} pixel
   * @param {(unit: Placed) => boolean} [isWanted]
   */
  function unitAt([x, y], isWanted = () => true) {
    const gap = (/** @type {Placed} */ { at, radius }) => Math.hypot(at[0] - x, at[1] - y) - radius;
    return placed.filter((it) => isWanted(it) && gap(it) < NEAR_PX).sort((a, b) => gap(a) - gap(b))[0]?.id;
  }

  followGestures(canvas, {
    onMove: move,
    onTap(pixel) {
      const unit = unitAt(pixel);
      if (unit !== undefined && !isPlaying) onSelect(unit);
    },
  });
  new ResizeObserver(onChange).observe(canvas);

  /** On the player's unit, as near as keeps the nearest known enemy on screen. */
  function playerGoal(/** @type {Scene} */ { film, still, selected, team }) {
    const [[x, , z], view] = [still.units[selected].at_m, film.stills[0].units[selected].health.view_m || 1];
    const aspect = Math.min(1, camera.height / camera.width);
    const gaps = still.units.flatMap(({ known, at_m }) => {
      const contact = known.find((it) => it.team === team);
      const [there, along] = contact?.last_m ?? [at_m[0], at_m[2]];
      return contact ? [1.4 * Math.hypot(there - x, aspect * (along - z))] : [];
    });
    const reach = Math.max(0.2 * view, Math.min(0.7 * view, ...gaps));
    return [x, z, (playerZoom * Math.min(camera.width, camera.height)) / 2 / reach];
  }

  function watcherGoal(/** @type {Scene} */ { film, still }) {
    if (state.camera.length === 3 && state.camera.every(Number.isFinite)) return state.camera;
    // The fallen stay in the picture for a while, and at the end.
    const earlier = film.at(Math.max(0, still.tick - 4 / film.stage.tick_s)).units;
    const framed = still.units.filter(
      (it, id) => !earlier[id].health.destroyed && it.team !== film.stage.crowd,
    );
    const longest = Math.max(...film.stage.types.flatMap((it) => it.size_m));
    return camera.framing(
      (framed.length > 0 ? framed : still.units).map((it) => it.at_m),
      longest * (film.stage.types.every((it) => it.kind === "person") ? 1.8 : LEAST_LENGTHS),
    );
  }

  /**
   * Flags the last hit on each unit, as far as there is room. One with a shot leads to the Armor view.
   * @param {Scene} scene
   * @returns {number[][]} The middle of each flag, and half its size.
   */
  function flagHits({ film, still }) {
    const recent = film.recent(film.lines, still.tick, FLAG_S).filter((it) => it.unit !== null);
    /** @type {number[][]} */
    const boxes = [];
    /** @type {typeof flagged} */
    const now = new Map();
    for (const line of recent.toReversed()) {
      const unit = placed.find((it) => it.id === line.unit);
      if (!unit || now.size === MOST_FLAGS) continue;
      const [x, y] = [unit.at[0], unit.at[1] - unit.high - 15].map(Math.round);
      if (
        boxes.some(([left, top]) => Math.abs(left - x) < 2 * FLAG_PX[0] && Math.abs(top - y) < 2 * FLAG_PX[1])
      )
        continue;
      const shot = recent.findLast((it) => it.unit === unit.id && it.shot)?.shot;
      const href = shot && !isPlaying && armorLink(shot, film);
      const title = line.text + (href ? "\nClick to see it in the Armor view." : "");
      const { color, words } = HITS[line.tone] ?? {};
      const flag =
        flagged.get(line) ??
        h(href ? "a" : "span", { href, title, style: { color } }, words?.[unit.type.kind]);
      flag.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
      now.set(line, flag);
      boxes.push([x, y, ...FLAG_PX]);
    }
    const isSame = now.size === flagged.size && [...now.keys()].every((line) => flagged.has(line));
    flagged = now;
    if (!isSame) fill(flags, [...now.values()]);
    return boxes;
  }

  /**
   * Draws a scene, and tells whether the camera is still on its way.
   * @param {Scene} scene
   * @param {number} seconds Since it last did, or Infinity after a jump.
   * @param {number} [target] The unit that the player aims at.
   */
  function draw(scene, seconds, target) {
    const { pen, width, height } = blank(canvas);
    if (width === 0 || height === 0) return false;
    const { stage } = scene.film;
    const isCut = land?.stage !== stage || width !== camera.width || height !== camera.height;
    if (land?.stage !== stage) land = { stage, draw: terrain(stage), view: "" };
    isPlaying = scene.isPlaying;
    const isFree = !isPlaying && state.camera.length > 0;
    follow.hidden = !isFree;
    Object.assign(camera, { width, height });
    const isMoving = camera.approach(
      (isPlaying ? playerGoal : watcherGoal)(scene),
      isCut || isFree ? Infinity : seconds,
    );

    const view = JSON.stringify([camera, devicePixelRatio]);
    if (land.view !== view) land.draw(ground, camera);
    land.view = view;
    placed = place(scene, camera);
    if (scene.cones) drawViews(pen, scene, camera, placed);
    drawUnits(pen, scene, placed);
    drawShots(pen, scene, camera, placed);
    drawLabels(pen, scene, camera, placed, flagHits(scene));
    if (isPlaying)
      drawAim(
        pen,
        scene,
        camera,
        placed.find((it) => it.id === target),
      );
    drawAltitudes(pen, scene, camera, placed);
    return isMoving;
  }

  return { element, canvas, camera, unitAt, draw };
}
