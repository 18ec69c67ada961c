// What moves over the units: shells, impacts, the player's aim, and the fliers' heights.

import { clamp, stepBelow } from "../../lib/numbers.js";
import { ACCENT, arc, FAINT, INK, paint, SUNKEN, stroke, token, write } from "./look.js";

/** @import { Camera } from "./camera.js" */
/** @import { Placed } from "./figures.js" */
/** @import { Scene } from "./types.js" */

/** How long a flash lasts on the battle's clock. */
const FLASH_S = 0.9;
const [FIRE, READY, TROUBLE] = [token("warn"), token("good"), token("bad")];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Placed[]} placed
 */
export function drawShots(pen, { film, still }, camera, placed) {
  for (const { at_m, velocity_m_s, mine } of still.shells) {
    const at = camera.toScreen(at_m);
    if (mine) {
      stroke(pen, arc(at, 3), FIRE, 1.5);
      continue;
    }
    const seconds = Math.min(0.04, 26 / camera.scale / Math.hypot(...velocity_m_s));
    const tail = camera.toScreen(at_m.map((meters, axis) => meters - seconds * velocity_m_s[axis]));
    stroke(pen, [tail, at], "#fff3cf", 1.6);
  }
  for (const { tick, kind, by, at_m, radius_m } of film.recent(film.flashes, still.tick, FLASH_S)) {
    const [at, age] = [camera.toScreen(at_m), ((still.tick - tick) * film.stage.tick_s) / FLASH_S];
    const [shooter, isBow] = [placed.find((it) => it.id === by), film.typeOf(by).kind === "person"];
    pen.globalAlpha = 1 - age;
    if (kind === "burst") {
      const blast = arc(at, Math.max(5, radius_m * camera.scale) * (0.6 + 0.4 * Math.sqrt(age)));
      paint(pen, blast, `${FIRE}60`);
      stroke(pen, blast, FIRE, 1);
    } else if (kind === "fired") {
      if (shooter && !isBow && age < 0.3) stroke(pen, arc(shooter.at, shooter.radius + 40 * age), FIRE, 1.5);
    } else {
      const isHit = kind === "struck";
      if (shooter) stroke(pen, [shooter.at, at], shooter.color + (isHit ? "d0" : "50"), isHit ? 1.4 : 1);
      stroke(pen, arc(at, isHit ? 4 + 12 * age : 1.5 + 4 * age), isHit ? INK : FAINT, 1.5);
    }
  }
  pen.globalAlpha = 1;
}

/**
 * For each gun that bears: its line, its aim circle, and around that its reload.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Placed | undefined} target
 */
export function drawAim(pen, { film, still, selected }, camera, target) {
  const me = still.units[selected];
  if (target) {
    for (const corner of [1, 3, 5, 7].map((it) => (it * Math.PI) / 4)) {
      stroke(pen, arc(target.at, target.radius + 9, corner - 0.3, corner + 0.3), TROUBLE, 2);
    }
  }
  film.reticles.forEach(({ at_m, radius_m, bloom, state }, gun) => {
    if (film.reticles.length > 1 && (state === "out of arc" || state === "broken")) return;
    const [at, left] = [camera.toScreen(at_m), me.guns[gun].reload];
    const color = state === "laid" ? (left > 0 ? INK : READY) : state === "turning" ? FAINT : TROUBLE;
    // The true circle is often under a pixel, so it is drawn at least this large as it settles.
    const radius = Math.max(radius_m * camera.scale, Math.min(5 * bloom, 44));
    pen.setLineDash([2, 5]);
    stroke(pen, [camera.toScreen(me.at_m), at], `${color}80`, 1);
    pen.setLineDash([]);
    stroke(pen, arc(at, radius), color, 1.5);
    paint(pen, arc(at, 1.25), color);
    const top = -Math.PI / 2;
    if (left > 0) stroke(pen, arc(at, radius + 4, top, top + 2 * Math.PI * (1 - left)), ACCENT, 2);
  });
}

/**
 * The fight from the side, in the lower right corner, if anything in it flies.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Placed[]} placed
 */
export function drawAltitudes(pen, { film, selected }, camera, placed) {
  if (!film.stage.types.some((it) => it.kind === "airship")) return;
  const [width, height] = [Math.min(230, 0.42 * camera.width), Math.min(104, 0.24 * camera.height)];
  const { size_m, samples, heights_m } = film.stage.ground;
  const groundAt = (/** @type {number[]} */ place) => {
    const [x, z] = place.map((it, axis) => clamp(it / size_m[axis] + 0.5, 0, 1) * (samples - 1));
    return heights_m[Math.round(z) * samples + Math.round(x)];
  };
  const profile = Array.from({ length: 41 }, (_, at) =>
    groundAt(camera.toPlace([(camera.width * at) / 40, camera.height / 2])),
  );
  const highest = Math.max(50, ...profile, ...placed.map((it) => it.figure.at_m[1]));
  const step = stepBelow(highest / 1.5);
  const [floor, ceiling] = [Math.min(0, ...profile) - 0.1 * step, step * (Math.ceil(highest / step) + 0.6)];
  const up = (/** @type {number} */ meters) => (height * (ceiling - meters)) / (ceiling - floor);

  pen.save();
  pen.translate(camera.width - width - 10, camera.height - height - 10);
  const frame = new Path2D();
  frame.roundRect(0, 0, width, height, 6);
  paint(pen, frame, `${SUNKEN}d8`);
  stroke(pen, frame, "#ffffff20", 1);
  pen.clip(frame);
  const hills = new Path2D(`M${width} ${height}H0`);
  for (const [at, meters] of profile.entries()) hills.lineTo((width * at) / 40, up(meters));
  paint(pen, hills, "#39443f");
  for (let meters = step; meters < ceiling - 0.5 * step; meters += step) {
    stroke(
      pen,
      [
        [40, up(meters)],
        [width, up(meters)],
      ],
      "#ffffff14",
      1,
    );
    write(pen, `${meters} m`, [37, up(meters) + 4], FAINT, "right");
  }
  for (const { id, figure, color, at } of placed) {
    const [x, y] = [(width * at[0]) / camera.width, up(figure.at_m[1])];
    stroke(
      pen,
      [
        [x - 3, y],
        [x + 3, y],
      ],
      color,
      5,
    );
    if (id === selected) stroke(pen, arc([x, y], 8), ACCENT, 1);
  }
  pen.restore();
}
