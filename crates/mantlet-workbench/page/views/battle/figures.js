// The units on the map: what they see, their shapes, and their names and health.

import { isSpotted, knowledge } from "./film.js";
import { ACCENT, arc, DEGREE, FAINT, INK, paint, pathOf, SUNKEN, stroke, teamColor, write } from "./look.js";

/** @import { Camera } from "./camera.js" */
/** @import { Figure, Scene, UnitType } from "./types.js" */
/** @typedef {{id: number, figure: Figure, type: UnitType, color: string, at: number[], zoom: number, radius: number, high: number}} Placed On screen, it reaches `radius` pixels at most, and `high` up and down. */

/** A unit is enlarged to at least this many pixels, or fewer on a narrow or crowded map. */
const LEAST_PX = { tank: 24, airship: 44, person: 10 };
/** A unit of fewer pixels from its middle is drawn as a dot. */
const DOT_PX = { tank: 6, airship: 6, person: 9 };
const WRECK = "#565d68";
/** Among more units than this, only the selected one shows its view and its name. */
const CROWD = 24;

/** @type {WeakMap<UnitType, Path2D[]>} */
const shapes = new WeakMap();

/**
 * The units that are shown, the lowest first, each with its place and size on screen.
 * @param {Scene} scene
 * @param {Camera} camera
 * @returns {Placed[]}
 */
export function place({ film, still, team }, camera) {
  const room = Math.max(0.3, Math.min(1, camera.width / 640, Math.sqrt(CROWD / still.units.length)));
  const placed = still.units.flatMap((figure, id) => {
    if (knowledge(figure, team) !== "seen" && figure.team !== film.stage.crowd) return [];
    const [type, at] = [film.typeOf(id), camera.toScreen(figure.at_m)];
    const length = Math.max(type.size_m[0], type.size_m[2]);
    const zoom = Math.max(camera.scale, (LEAST_PX[type.kind] * room) / length);
    const color = figure.health.destroyed ? WRECK : teamColor(film.stage, figure.team);
    const turn = figure.heading_deg * DEGREE;
    const high = 0.55 * zoom * Math.hypot(type.size_m[2] * Math.sin(turn), type.size_m[0] * Math.cos(turn));
    return [{ id, figure, type, color, at, zoom, radius: (zoom * length) / 2, high }];
  });
  const isAlive = (/** @type {Placed} */ it) => Number(!it.figure.health.destroyed);
  return placed.sort((a, b) => isAlive(a) - isAlive(b) || a.figure.at_m[1] - b.figure.at_m[1]);
}

/**
 * The selected unit's view in full, and the others' fading out.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Placed[]} placed
 */
export function drawViews(pen, { film, selected, team }, camera, placed) {
  for (const { id, figure, type, color, at } of placed) {
    const isOwn = team < 0 || figure.team === team;
    if (figure.health.destroyed || !isOwn || (id !== selected && placed.length > CROWD)) continue;
    const gaze = (figure.heading_deg + (figure.guns[0]?.yaw_deg ?? 0)) * DEGREE;
    const half = Math.min(180, type.view_cone_deg / 2) * DEGREE;
    const range = figure.health.view_m * camera.scale;
    const reach = id === selected ? range : Math.min(range, 3.5 * LEAST_PX[type.kind]);
    const cone = arc(at, reach, gaze - half, gaze + half);
    if (half < Math.PI) {
      const close = id === selected ? Math.min(range, film.stage.close_sight_m * camera.scale) : 0;
      cone.arc(at[0], at[1], close, gaze + half, gaze - half);
    }
    cone.closePath();
    if (id === selected) {
      if (range < 2 * camera.width) paint(pen, cone, `${INK}0a`);
      stroke(pen, cone, `${color}70`, 1);
    } else if (half < Math.PI) {
      const fade = pen.createRadialGradient(at[0], at[1], 0, at[0], at[1], reach);
      fade.addColorStop(0, `${color}28`);
      fade.addColorStop(1, `${color}00`);
      paint(pen, cone, fade);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Placed[]} placed
 */
export function drawUnits(pen, { selected, isPlaying }, placed) {
  for (const unit of placed) {
    const { id, figure, type, at, radius } = unit;
    const isAlive = !figure.health.destroyed;
    if (type.kind === "airship") {
      const fall = Math.min(26, 3 + figure.at_m[1] / 14);
      drawShape(pen, unit, [at[0] + fall, at[1] + fall], true);
    }
    pen.globalAlpha = isAlive ? 1 : 0.75;
    if (radius < DOT_PX[type.kind]) {
      const dot = arc(at, Math.min(4, 0.8 * radius));
      stroke(pen, dot, SUNKEN, 1.5);
      paint(pen, dot, unit.color);
    } else {
      drawShape(pen, unit, at, false);
    }
    pen.globalAlpha = 1;
    if (isAlive && (placed.length <= CROWD || radius >= DOT_PX[type.kind]))
      (figure.phase ? drawStance : drawBores)(pen, unit);
    if (id === selected) stroke(pen, arc(at, 1.15 * radius + 4), `${ACCENT}90`, 1);
    if (id === selected && isPlaying) drawArcs(pen, unit);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Placed} unit
 * @param {number[]} at
 * @param {boolean} isShadow
 */
function drawShape(pen, { figure, type, color, zoom }, [left, top], isShadow) {
  const paths = shapes.get(type) ?? type.pieces.map((it) => pathOf([it.outline_m]));
  shapes.set(type, paths);
  pen.save();
  pen.transform(0, -zoom, zoom, 0, left, top);
  pen.rotate(figure.heading_deg * DEGREE);
  const [hull, shadow] = [pen.getTransform(), new Path2D()];
  for (const [index, { gun, top_m }] of type.pieces.entries()) {
    const [x, z] = type.guns[gun ?? -1]?.pivot_m ?? [0, 0];
    const turn = new DOMMatrix()
      .translate(x, z)
      .rotate(figure.guns[gun ?? -1]?.yaw_deg ?? 0)
      .translate(-x, -z);
    if (isShadow) {
      shadow.addPath(paths[index], turn);
      continue;
    }
    pen.setTransform(hull.multiply(turn));
    // A deck shows through its balloon.
    if (type.kind === "airship" && index > 0) pen.globalAlpha = 0.7;
    stroke(pen, paths[index], `${SUNKEN}b0`, 1.2 / zoom);
    paint(pen, paths[index], color);
    // What is higher is lighter.
    const light = Math.min(1, top_m / type.size_m[1]) - 0.65;
    paint(pen, paths[index], light > 0 ? `rgb(255 255 255 / ${0.7 * light})` : `rgb(0 0 0 / ${-light})`);
  }
  if (isShadow) paint(pen, shadow, "#00000050");
  pen.restore();
}

/**
 * The pixel so far `ahead` of `from` and to its `right`, for one who faces `degrees`.
 * @param {number[]} from
 * @param {number} degrees
 * @param {number} ahead
 * @param {number} [right]
 */
function beside([x, y], degrees, ahead, right = 0) {
  const [cos, sin] = [Math.cos(degrees * DEGREE), Math.sin(degrees * DEGREE)];
  return [x + ahead * cos - right * sin, y + ahead * sin + right * cos];
}

/**
 * Where each gun points, as a barrel is too thin to see from afar.
 * @param {CanvasRenderingContext2D} pen
 * @param {Placed} unit
 */
function drawBores(pen, { figure, type, at, zoom, radius }) {
  if (radius > 3 * LEAST_PX[type.kind] && type.kind === "tank") return;
  type.guns.forEach(({ pivot_m: [x, z] }, gun) => {
    const pivot = beside(at, figure.heading_deg, z * zoom, -x * zoom);
    const length = type.kind === "tank" ? 1.4 * radius : 7;
    const bore = [pivot, beside(pivot, figure.heading_deg + figure.guns[gun].yaw_deg, length)];
    stroke(pen, bore, `${SUNKEN}c0`, 3.2);
    stroke(pen, bore, INK, 1.4);
  });
}

/**
 * A person's weapon hand: on guard, striking or coming back. One who reels has a broken ring.
 * @param {CanvasRenderingContext2D} pen
 * @param {Placed} unit
 */
function drawStance(pen, { figure: { phase, heading_deg }, at, radius }) {
  if (phase === "stumbling" || phase === "down") {
    pen.setLineDash([2, 4]);
    stroke(pen, arc(at, radius + 2), INK, 1.5);
    pen.setLineDash([]);
    return;
  }
  const [ahead, right] = phase === "striking" ? [2, 0] : phase === "recovering" ? [0.9, 1.5] : [1.4, 0.5];
  const arm = [
    beside(at, heading_deg, 0.3 * radius, 0.7 * radius),
    beside(at, heading_deg, ahead * radius, right * radius),
  ];
  stroke(pen, arm, phase === "striking" ? ACCENT : INK, Math.min(3, 1 + radius / 20));
}

/**
 * Where each gun that cannot turn all round can point.
 * @param {CanvasRenderingContext2D} pen
 * @param {Placed} unit
 */
function drawArcs(pen, { figure, type, at, radius }) {
  type.guns.forEach(({ facing_deg, half_arc_deg }, gun) => {
    if (half_arc_deg >= 180) return;
    const [from, to] = [-1, 1].map(
      (side) => (figure.heading_deg + facing_deg + side * half_arc_deg) * DEGREE,
    );
    stroke(
      pen,
      arc(at, 1.15 * radius + 10 + 4 * gun, from, to),
      figure.guns[gun].reload ? `${INK}40` : INK,
      1.5,
    );
  });
}

/**
 * Health under each unit, an eye if it is spotted, and as many names as have room.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Placed[]} placed
 * @param {number[][]} flags Boxes that are taken, each a middle and half a size.
 */
export function drawLabels(pen, { film, still, selected, team }, camera, placed, flags) {
  const taken = [...flags, ...placed.map(({ at, radius, high }) => [at[0], at[1], radius, high])];
  /**
   * Writes at the first of these places that is free.
   * @param {string} text
   * @param {number[][]} places Each an x, a y, and whether the text is to its left (−1), on it or to its right.
   * @param {string} color
   */
  const name = (text, places, color) => {
    const half = pen.measureText(text).width / 2 + 2;
    const isFree = (/** @type {number[]} */ [x, y]) =>
      Math.abs(x - camera.width / 2) < camera.width / 2 - half &&
      taken.every(
        ([left, top, wide, high]) => Math.abs(left - x) >= wide + half || Math.abs(top - y) >= high + 6,
      );
    const [x, y] = places.map(([x, y, side]) => [x + side * half, y]).find(isFree) ?? [];
    if (x === undefined) return;
    taken.push([x, y, half, 6]);
    write(pen, text, [x, y + 4], color);
  };
  const living = placed.filter((it) => !it.figure.health.destroyed);
  living.sort((a, b) => Number(b.id === selected) - Number(a.id === selected));
  for (const { id, figure, type, color, at, radius, high } of living) {
    if (radius < DOT_PX[type.kind]) continue;
    const half = Math.min(18, 0.9 * radius);
    const [left, top, life] = [at[0] - half, at[1] + high + 6, film.life(id, figure.health)];
    stroke(
      pen,
      [
        [left, top],
        [left + 2 * half, top],
      ],
      `${SUNKEN}d0`,
      5,
    );
    stroke(
      pen,
      [
        [left, top],
        [left + 2 * half * life, top],
      ],
      color,
      2.5,
    );
    if (type.kind !== "person" && isSpotted(figure)) drawEye(pen, [left + 2 * half + 9, top]);
    taken.push([at[0], top, half + 4, 2]);
  }
  for (const { id, figure, type, at, radius, high } of living.filter(
    (it) => it.id === selected || living.length <= CROWD,
  )) {
    const sides = [-1, 1].map((side) => [at[0] + side * (1.15 * radius + 6), at[1], side]);
    const altitude = type.kind === "airship" ? ` · ${Math.round(figure.at_m[1])} m` : "";
    name(film.stage.units[id].name + altitude, [[at[0], at[1] + high + 16, 0], ...sides], INK);
  }
  still.units.forEach((figure, id) => {
    const last = figure.known.find((it) => it.team === team)?.last_m;
    if (!last) return;
    const [x, y] = camera.toScreen(last);
    pen.setLineDash([3, 4]);
    stroke(pen, arc([x, y], 10), teamColor(film.stage, figure.team), 1.25);
    pen.setLineDash([]);
    write(pen, "?", [x, y + 4], INK);
    name(`${film.stage.units[id].name}, last seen`, [[x, y + 20, 0]], FAINT);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} at
 */
function drawEye(pen, [x, y]) {
  const eye = new Path2D(`M${x - 5} ${y}q5 -6 10 0q-5 6 -10 0`);
  paint(pen, eye, INK);
  paint(pen, arc([x, y], 1.8), SUNKEN);
}
