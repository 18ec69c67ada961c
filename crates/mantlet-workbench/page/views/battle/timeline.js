// Pause, speed and scrubbing. The track shows each team's health, with the hits that it took.

import { button } from "../../lib/controls.js";
import { fill, h, svg } from "../../lib/dom.js";
import { countTo } from "./film.js";
import { blank, clock, HITS, paint, SUNKEN, stroke, teamColor } from "./look.js";

/** @import { Film } from "./film.js" */
/** @import { Line, Scene, Still } from "./types.js" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
/** A click this many pixels from a hit goes to that hit. */
const SNAP_PX = 5;
const MARGIN_PX = 6;
/** The height of the row of hits, under the curves. */
const LANE_PX = 9;
const ICONS = {
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zm6 0h4v12H9z",
  back: "M3 3h2v10H3zm10 0v10L6 8z",
  next: "M11 3h2v10h-2zM3 3v10l7-5z",
};

const icon = (/** @type {keyof typeof ICONS} */ name) =>
  svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {object} _
 * @param {{speed: number}} _.state
 * @param {() => void} _.onToggle
 * @param {(tick: number, pauses?: boolean) => void} _.onSeek
 */
export function timeline({ state, onToggle, onSeek }) {
  /** @type {Scene | undefined} */
  let scene;
  let [drawn, wasRunning] = ["", false];
  const hits = () => scene?.film.lines.filter((it) => it.unit !== null) ?? [];
  const goTo = (/** @type {Line | undefined} */ hit) => hit && onSeek(hit.tick, true);
  const now = () => scene?.still.tick ?? 0;

  const toggle = button(icon("play"), onToggle, { kind: "primary", title: "Play" });
  const back = button(icon("back"), () => goTo(hits().findLast((it) => it.tick < now())), {
    title: "Previous hit",
  });
  const next = button(icon("next"), () => goTo(hits().find((it) => it.tick > now())), { title: "Next hit" });
  const options = SPEEDS.map((it) => h("option", { value: it, selected: it === state.speed }, `${it}×`));
  const speed = h("select", { class: "input", "aria-label": "Speed" }, options);
  speed.addEventListener("change", () => {
    state.speed = Number(speed.value);
  });
  const time = h("span", { class: "time" });
  const [chart, head] = [h("canvas"), h("span", { class: "head" })];
  const range = h("input", { type: "range", min: 0, max: 1, step: "any", "aria-label": "Time" });
  const track = h("div", { class: "track" }, chart, head, range);

  const nearest = (/** @type {MouseEvent} */ { offsetX }) => {
    const perTick = (range.clientWidth - 2 * MARGIN_PX) / (scene?.film.lastTick || 1);
    const gap = (/** @type {Line} */ it) => Math.abs(MARGIN_PX + it.tick * perTick - offsetX);
    return hits()
      .filter((it) => gap(it) < SNAP_PX)
      .sort((a, b) => gap(a) - gap(b))[0];
  };
  range.addEventListener("input", () => onSeek(range.valueAsNumber));
  range.addEventListener("click", (event) => goTo(nearest(event)));
  range.addEventListener("mousemove", (event) => {
    range.title = nearest(event)?.text.split("\n")[0] ?? "";
  });

  /**
   * @param {Scene} shown
   * @param {boolean} isRunning
   */
  function update(shown, isRunning) {
    scene = shown;
    const { film, still, isPlaying } = shown;
    const [at, end] = [still.tick, film.lastTick].map((tick) => clock(tick * film.stage.tick_s));
    fill(time, at, h("span", {}, ` / ${isPlaying ? "live" : end}`));
    Object.assign(range, { max: film.lastTick, value: still.tick, ariaValueText: at });
    if (speed.value !== String(state.speed)) speed.value = String(state.speed);
    for (const it of [range, back, next]) it.disabled = isPlaying;
    head.style.setProperty("--at", String(still.tick / (film.lastTick || 1)));
    if (isRunning !== wasRunning) {
      toggle.title = toggle.ariaLabel = isRunning ? "Pause" : "Play";
      fill(toggle, icon(isRunning ? "pause" : "play"));
      wasRunning = isRunning;
    }
    // A live fight's chart grows once a second.
    const length = isPlaying ? Math.round(film.lastTick * film.stage.tick_s) : film.lastTick;
    const key = [film.id, length, film.lines.length, chart.clientWidth].join();
    if (key !== drawn) drawChart(chart, film);
    drawn = key;
  }

  return { element: h("div", { class: "timeline" }, toggle, back, next, time, track, speed), update };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Film} film
 */
function drawChart(canvas, film) {
  const { pen, width, height } = blank(canvas);
  const { stage, stills, lastTick } = film;
  const along = (/** @type {number} */ tick) =>
    MARGIN_PX + ((width - 2 * MARGIN_PX) * tick) / (lastTick || 1);
  const point = (/** @type {Still} */ { tick, units }, /** @type {number} */ team) => {
    const lives = units.flatMap((it, id) => (it.team === team ? [film.life(id, it.health)] : []));
    const share = lives.reduce((a, b) => a + b, 0) / (lives.length || 1);
    return [along(tick), 6 + (height - LANE_PX - 12) * (1 - share)];
  };
  const stride = Math.ceil(stills.length / width);
  const samples = stills.filter((_, at) => at % stride === 0 || at === stills.length - 1);
  stage.teams.forEach((_, team) => {
    if (team !== stage.crowd)
      stroke(
        pen,
        samples.map((it) => point(it, team)),
        teamColor(stage, team),
        1.5,
      );
  });
  for (const { tick, tone, unit } of film.lines) {
    const color = HITS[tone]?.color;
    if (unit === null || !color) continue;
    if (tone === "destroyed") {
      const still = stills[Math.min(stills.length - 1, countTo(stills, tick - 1))];
      const [x, y] = point(still, still.units[unit].team);
      const mark = new Path2D(`M${x} ${y - 4.5}l4.5 4.5l-4.5 4.5l-4.5 -4.5z`);
      stroke(pen, mark, SUNKEN, 2);
      paint(pen, mark, teamColor(stage, still.units[unit].team));
    } else {
      pen.fillStyle = color;
      pen.fillRect(Math.round(along(tick)) - 1, height - LANE_PX - 2, 2, LANE_PX - 1);
    }
  }
}
