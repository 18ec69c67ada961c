// Airships: how they fly with these controls, tools and damage.

import { ask } from "../../lib/api.js";
import { binder, button, slider, toggle } from "../../lib/controls.js";
import { seriesColor } from "../../lib/curves.js";
import { fill, h } from "../../lib/dom.js";
import { choices, pack } from "../../lib/pack.js";
import { group, workspace } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { empty, region } from "../../lib/states.js";
import { charts } from "./charts.js";
import { damagePanel } from "./damage.js";
import { handling } from "./handling.js";
import { timeline } from "./timeline.js";

/**
 * One ship's part of what `fly` reports.
 * @typedef {object} Flight
 * @property {string} ship
 * @property {Record<string, number | null>} terminal
 * @property {Record<string, number | null>} handling
 * @property {{figure: string, working: string, stats: string[]}[]} reasons
 * @property {{name: string, group: string | null, full_hp: number, end_hp: number}[]} components
 * @property {Sample} start
 * @property {Sample[]} samples
 */
/** @typedef {Record<string, number> & {position_m: number[]}} Sample */
/** @typedef {typeof DEFAULTS} State */

const MOST_SHIPS = 6;
const SAMPLES = 100;
const DEFAULTS = {
  ships: ["goldfish"],
  throttle: 1,
  rudder: 0,
  lift: 0,
  tool: "",
  stamina: false,
  repairs: false,
  /** @type {Record<string, number>} Percentages, by component or group. */
  hp: {},
  headwind: 0,
  crosswind: 0,
  updraft: 0,
  seconds: 40,
  /** @type {string[]} */
  events: [],
  why: "top_speed_m_s",
};

/** @param {import("../../main.js").View} view */
export function mount(view) {
  const state = view.state(DEFAULTS);
  state.ships = [...new Set(state.ships.map(String))].slice(0, MOST_SHIPS);
  const damage = damagePanel(state, () => result.refresh());
  let whole = { key: "", flights: /** @type {Flight[]} */ ([]) };

  const result = region(
    async () => {
      const { ships } = state;
      if (ships.length === 0) {
        view.command("");
        damage.offer([]);
        return empty("No ship in the air", "Add one to fly it, or several to compare them.");
      }
      const key = JSON.stringify([ships, pack.version]);
      if (whole.key !== key) {
        whole = { key, flights: flightsOf((await ask("fly", { ships, for: "1s", tick: "1s" })).report) };
        damage.offer(whole.flights);
      }
      const { report, command } = await ask("fly", { ships, hp: damage.fields(), ...fields(state) });
      const flights = flightsOf(report);
      view.command(command);
      damage.showWear(flights);
      return [handling(flights, whole.flights, state), charts(flights, report.timeline)];
    },
    view.signal,
    () => view.command(""),
  );
  view.onReload(result.refresh);
  result.refresh();

  const bound = binder(state, result.refresh);
  const lever = { min: -1, max: 1, step: 0.05 };
  const wind = { min: -30, max: 30, unit: "m/s" };
  const tools = () => [
    { value: "", label: "None" },
    ...choices("tool").filter((it) => it.value !== "stamina"),
  ];
  return workspace({
    side: [
      fleet(state.ships, bound("ships").onChange),
      group(
        "Helm",
        slider({ label: "Throttle", ...lever, ...bound("throttle") }),
        slider({ label: "Rudder", ...lever, ...bound("rudder") }),
        slider({ label: "Lift", ...lever, ...bound("lift") }),
        picker({ label: "Tool", options: tools, ...bound("tool") }),
        toggle({ label: "Stamina", ...bound("stamina") }),
        toggle({ label: "Engineers make repairs", ...bound("repairs") }),
      ),
      group(
        "Wind",
        slider({ label: "From ahead", ...wind, ...bound("headwind") }),
        slider({ label: "From the right", ...wind, ...bound("crosswind") }),
        slider({ label: "From below", ...wind, ...bound("updraft") }),
      ),
    ],
    main: result,
    aside: [
      group(
        "Timeline",
        slider({ label: "Duration", min: 5, max: 180, step: 5, unit: "s", ...bound("seconds") }),
        timeline(state.events.map(String), bound("events").onChange),
      ),
      damage,
    ],
  });
}

/**
 * @param {Flight & {compared: Flight[]}} report
 * @returns {Flight[]}
 */
function flightsOf(report) {
  return [report, ...report.compared];
}

/** The request, without what is as the command has it by default. */
function fields(/** @type {State} */ state) {
  const wind = [state.crosswind, state.updraft, 0 - state.headwind];
  return {
    for: `${state.seconds}s`,
    tick: `${state.seconds / SAMPLES}s`,
    throttle: state.throttle === 1 ? null : state.throttle,
    rudder: state.rudder || null,
    lift: state.lift || null,
    tool: state.tool || null,
    stamina: state.stamina,
    repairs: state.repairs,
    wind: wind.some(Boolean) ? wind.map((it) => `${it}m/s`) : null,
    at: state.events.map(String).filter((it) => it.trim()),
  };
}

/**
 * The ships in the air, each in the color of its curves.
 * @param {string[]} ships
 * @param {(ships: string[]) => void} onChange
 */
function fleet(ships, onChange) {
  const list = h("div", { class: "fleet" });
  const others = () => choices("airship").filter((it) => !ships.includes(it.value));
  const add = picker({
    label: "Add a ship",
    options: others,
    value: "",
    onChange(name) {
      add.set("");
      change([...ships, name]);
    },
  });
  function change(/** @type {string[]} */ next, focusAt = -1) {
    ships = next;
    show();
    onChange(ships);
    if (focusAt >= 0) (list.querySelectorAll("input")[focusAt] ?? add.querySelector("input"))?.focus();
  }
  function show() {
    const rows = ships.map((name, at) =>
      h(
        "div",
        {},
        h("i", { class: "swatch", style: { color: seriesColor(at) } }),
        picker({
          label: `Ship ${at + 1}`,
          options: () => choices("airship").filter((it) => it.value === name || !ships.includes(it.value)),
          value: name,
          onChange: (other) => change(ships.with(at, other), at),
        }),
        button("×", () => change(ships.toSpliced(at, 1), at), { kind: "quiet", title: `Remove ${name}` }),
      ),
    );
    fill(list, rows).hidden = ships.length === 0;
    add.hidden = ships.length >= MOST_SHIPS;
  }
  show();
  return group("Ships", list, add);
}
