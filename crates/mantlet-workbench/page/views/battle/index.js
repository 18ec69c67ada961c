// The Battle view: watch a scenario or a recording, or take a unit over.

import { button, select, toggle } from "../../lib/controls.js";
import { acceptDrops, fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { latest, whenChanged } from "../../lib/latest.js";
import { clamp } from "../../lib/numbers.js";
import { packEvents } from "../../lib/pack.js";
import { group, workspace } from "../../lib/parts.js";
import { failure, loading } from "../../lib/states.js";
import { Film } from "./film.js";
import { Helm, isForMap } from "./helm.js";
import { clock } from "./look.js";
import { tacticalMap } from "./map.js";
import { Playback } from "./playback.js";
import { roster, unitPanel } from "./roster.js";
import { sourceControls, sourceOf } from "./source.js";
import { story } from "./story.js";
import { SPEEDS, timeline } from "./timeline.js";

/** The last film outlives the view, so that a played fight is still there after a look at a hit. */
let kept = { key: "", film: /** @type {Film | undefined} */ (undefined) };
// A played fight exists nowhere else, so a saved pack does not replace it.
packEvents.addEventListener("reload", () => {
  if (!kept.film?.isPlayed) kept.key = "";
});

/** @param {import("../../main.js").View} view */
export function mount(view) {
  const state = view.state({
    scenario: "tank-battle",
    seed: 1,
    set: /** @type {string[]} */ ([]),
    recording: "",
    time: 0,
    speed: 1,
    unit: "",
    team: "",
    cones: true,
    camera: /** @type {number[]} */ ([]),
  });
  if (!SPEEDS.includes(state.speed)) state.speed = 1;
  /** @type {Playback | undefined} */
  let playback;
  let handBack = new AbortController();
  let [frame, drawnAt, hasJumped] = [0, 0, true];

  const selectUnit = (/** @type {number} */ unit) => {
    state.unit = playback?.film.stage.units[unit].name ?? "";
    redraw();
  };
  const map = tacticalMap({ state, onSelect: selectUnit, onChange: redraw });
  const time = timeline({ state, onToggle: togglePause, onSeek: seek });
  const panels = [roster(selectUnit), unitPanel(toggleHelm), story(seek)];
  const [cover, notice, deck] = ["cover", "notice", "deck"].map((name) => h("div", { class: name }));
  const teams = h("div");
  const renotice = whenChanged();
  const source = sourceControls(state, restart, fail);
  map.element.append(notice, cover);

  function redraw() {
    if (frame === 0) frame = requestAnimationFrame(draw);
  }

  function seek(/** @type {number} */ tick, pauses = false) {
    if (!playback || playback.helm) return;
    Object.assign(playback, { tick }, pauses && { isRunning: false });
    hasJumped = true;
    redraw();
  }

  function togglePause() {
    if (!playback) return;
    if (playback.isAtEnd) seek(0);
    playback.isRunning = !playback.isRunning;
    if (playback.helm) map.canvas.focus();
    drawnAt = performance.now();
    redraw();
  }

  function release() {
    handBack.abort();
    if (playback) playback.helm = undefined;
    fill(deck);
    redraw();
  }

  async function toggleHelm() {
    if (!playback || playback.helm) return release();
    handBack = new AbortController();
    const helm = new Helm(
      playback.film,
      selected(playback.film),
      map,
      AbortSignal.any([handBack.signal, view.signal]),
    );
    fill(deck, helm.element);
    state.speed = Math.min(1, state.speed);
    map.canvas.focus();
    await playback.takeOver(helm);
    redraw();
  }

  function selected(/** @type {Film} */ { stage }) {
    return Math.max(
      0,
      stage.units.findIndex((it) => it.name === state.unit),
    );
  }

  function fail(/** @type {unknown} */ error) {
    release();
    const again = button("Open the fight again", () => {
      kept.key = "";
      load();
    });
    fill(cover, h("div", { class: "stack" }, failure(error), again));
    element.ariaBusy = "false";
  }

  function draw(/** @type {number} */ now) {
    frame = 0;
    if (!playback || view.signal.aborted) return;
    // After a hidden tab or a stall, the fight goes on where it was.
    const seconds = clamp((now - drawnAt) / 1000, 0, 0.25);
    drawnAt = now;
    playback.advance(seconds * state.speed);
    const { film, helm, isRunning, isWaiting } = playback;
    element.ariaBusy = String(!helm && !film.isWhole && !cover.querySelector(".failure"));
    if (isWaiting) return;
    cover.querySelector(".loading")?.remove();
    element.classList.remove("blank");

    const [still, unit] = [film.at(playback.shown), selected(film)];
    if (helm && (playback.isAtEnd || still.units[unit].health.destroyed)) release();
    const team = helm ? still.units[unit].team : film.stage.teams.indexOf(state.team);
    const scene = { film, still, selected: unit, team, cones: state.cones, isPlaying: Boolean(helm) };
    const isMoving = map.draw(scene, hasJumped ? Infinity : seconds, helm?.target);
    hasJumped = false;
    time.update(scene, isRunning);
    for (const panel of [...panels, helm]) panel?.update(scene);
    showNotice(playback);
    // Rounded up, so that a link to a hit shows it.
    const at = Math.ceil(1000 * still.tick * film.stage.tick_s) / 1000;
    if (at !== state.time) state.time = at;
    if (isRunning || isMoving) redraw();
  }

  function showNotice(/** @type {Playback} */ { film, helm, isAtEnd, isRunning }) {
    const isPaused = Boolean(helm) && !isRunning;
    renotice([film, isAtEnd, isPaused, film.isWhole, film.isPlayed, film.differsAt], () => {
      const verdict = film.lines.findLast((it) => it.tone === "ended")?.text;
      const differs = clock((film.differsAt ?? 0) * film.stage.tick_s);
      const save = () => source.keep(`battles/${film.id}/save`, {});
      fill(
        notice,
        isPaused && h("strong", {}, "Paused"),
        isAtEnd && h("strong", { role: "status" }, capital(verdict ?? "the fight is not followed further.")),
        film.differsAt !== null &&
          h("span", { class: "warn" }, `From ${differs} on, this is not as it was recorded.`),
        film.isPlayed && verdict && button("Save my fight", save),
      );
      view.command(
        film.isPlayed ? "# A fight that you played has a command once it is saved." : film.command,
      );
    });
  }

  const load = latest(async (isStale) => {
    const key = JSON.stringify(sourceOf(state));
    kept.film = key === kept.key ? kept.film : undefined;
    const wasRunning = playback?.isRunning ?? state.time === 0;
    release();
    playback = undefined;
    element.ariaBusy = "true";
    fill(cover, loading("Playing the fight"));
    try {
      const film = kept.film ?? (await Film.open(sourceOf(state)));
      if (isStale()) return;
      kept = { key, film };
      playback = new Playback(film, redraw, fail);
      const isCalm = matchMedia("(prefers-reduced-motion)").matches;
      Object.assign(playback, {
        tick: Math.max(0, state.time / film.stage.tick_s),
        isRunning: wasRunning && !isCalm,
      });
      const options = [
        { value: "", label: "Everything" },
        ...film.stage.teams.map((it) => ({ value: it, label: `What ${it} knows` })),
      ];
      if (!film.stage.teams.includes(state.team)) state.team = "";
      fill(
        teams,
        select({ label: "Show", options, value: state.team, onChange: (team) => change({ team }) }),
      );
      hasJumped = true;
      redraw();
    } catch (error) {
      if (isStale()) return;
      element.classList.add("blank");
      view.command("");
      fail(error);
    }
  });

  function change(/** @type {Partial<typeof state>} */ changes) {
    Object.assign(state, changes);
    redraw();
  }

  function restart() {
    Object.assign(state, { time: 0, camera: [] });
    release();
    [playback, kept.key] = [undefined, ""];
    load();
  }

  const element = workspace({
    flush: true,
    side: [
      group("Fight", source.controls),
      group(
        "Sight",
        teams,
        toggle({ label: "View cones", value: state.cones, onChange: (cones) => change({ cones }) }),
      ),
      group("Units", panels[0].element),
    ],
    main: [map.element, deck, time.element],
    aside: [panels[1].element, panels[2].element],
  });
  element.classList.add("blank");
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const pauses = event.code === "KeyP" || (event.code === "Space" && !playback?.helm);
    if (!isForMap(event) || !(pauses || event.code === "Escape")) return;
    event.preventDefault();
    if (!event.repeat) (pauses ? togglePause : release)();
  };
  addEventListener("keydown", onKey, { signal: view.signal });
  time.element.addEventListener("change", () => playback?.helm && map.canvas.focus());
  acceptDrops(element, source.upload, view.signal);
  view.onReload(() => kept.key || load());
  load();
  return element;
}
