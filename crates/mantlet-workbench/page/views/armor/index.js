// The Armor view: where a shell gets through a unit, what one shot does, and fitting a model.

import { call } from "../../lib/api.js";
import { button, select, slider, toggle } from "../../lib/controls.js";
import { acceptDrops, fill, h } from "../../lib/dom.js";
import { clamp } from "../../lib/numbers.js";
import { choices } from "../../lib/pack.js";
import { group, overrides, tabs, workspace } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { failure, loading, region } from "../../lib/states.js";
import { designControls, savePanel, TOOL_MODES } from "./editor.js";
import { Fitting } from "./fitting.js";
import { across, atRange, DEFAULTS, RANGES_M, Scene } from "./scene.js";
import { shotPanel } from "./shot.js";
import { stage } from "./stage.js";
import { unitPanel, weakSpotsPanel } from "./unit.js";

/** @import { State } from "./scene.js" */

const MODES = [
  { value: "chance", label: "Chance to penetrate" },
  { value: "thickness", label: "Effective thickness" },
  { value: "nominal", label: "Nominal thickness" },
  { value: "damage", label: "Expected damage" },
  { value: "zone", label: "Zones" },
];

/** The model that is being fitted. It outlasts a visit to another view. */
let fitting = /** @type {Fitting | null} */ (null);

addEventListener("beforeunload", (event) => {
  if (fitting && !fitting.isSaved && fitting.design.marks.length > 0) event.preventDefault();
});

/** @param {import("../../main.js").View} view */
export function mount(view) {
  const { signal } = view;
  const scene = new Scene(view.state(DEFAULTS));
  const { state } = scene;
  if (state.yaw === null) Object.assign(state, firstLook(scene));
  const editing = () => (fitting?.glance.id === state.model ? fitting : null);

  // The command is the shot's while that is told, and else the map's. A draft has none yet.
  const commands = { map: "", panel: "" };
  const tell = (/** @type {keyof typeof commands} */ source) => (/** @type {string} */ command) => {
    commands[source] = command;
    view.command(editing()?.isSaved === false ? "" : commands.panel || commands.map);
  };

  async function onClick(/** @type {object} */ map) {
    const model = editing();
    if (model && model.brush.tool !== "fire") {
      const { surface } = await call(scene.path("armor/surface"), map, { signal });
      if (surface) model.mark(surface);
      if (surface && state.tab !== "model") scene.change({ tab: "model" });
      return;
    }
    const { pixel, hits } = await call(scene.path("armor/pixel"), map, { signal });
    if (hits.length > 0) scene.change({ from: pixel.from, at: pixel.at, tab: "shot" });
  }

  const controls = sceneControls(scene);
  const panels = detailPanels(scene, tell("panel"), signal);
  const differences = packDifferences(scene);
  const opening = h("div", { class: "stack" });
  const input = h("input", { type: "file", accept: ".glb,.gltf,.obj,.stl", hidden: true });
  const element = workspace({
    side: " ",
    main: stage({ scene, onClick, onCommand: tell("map"), signal }),
    aside: " ",
    flush: true,
  });
  const [side, , aside] = element.children;
  /** Ends when the panels are laid out anew. */
  let layout = new AbortController();

  function layOut() {
    layout.abort();
    layout = new AbortController();
    const [model, own] = [editing(), AbortSignal.any([signal, layout.signal])];
    const all = [...panels];
    if (model) {
      const onTool = () => scene.change({ mode: TOOL_MODES[model.brush.tool], xray: false });
      const onSaved = () => scene.change({ unit: model.saved?.unit });
      const panel = savePanel(model, { onSaved, onClose: () => fit(null), signal: own });
      all.unshift({ value: "model", label: "Model", render: () => panel });
      const shotControls = [controls.shell, controls.range];
      fill(
        side,
        designControls(model, { onTool, shotControls, signal: own }),
        group("View", controls.turret, controls.mode),
      );
      model.addEventListener("fitted", showUnit, { signal: own });
    } else {
      const resume = fitting && button(`Back to ${fitting.file}`, () => fit(fitting), { kind: "quiet" });
      const drop = h(
        "div",
        { class: "drop" },
        button("Open a model", () => input.click()),
        h("p", { class: "note" }, "or drop a GLB, OBJ or STL here"),
      );
      fill(
        side,
        group("Target", controls.unit, controls.turret, controls.elevation, differences),
        group("Shot", controls.shell, controls.range),
        group("View", controls.mode, controls.xray),
        group("Your own tank", drop, resume, opening, input),
      );
    }
    const details = tabs({
      label: "Details",
      tabs: all,
      value: state.tab,
      onChange: (tab) => scene.change({ tab }),
    });
    scene.watch(["tab"], () => own.aborted || details.set(state.tab));
    fill(aside, details);
    showUnit();
  }

  function showUnit() {
    const model = editing();
    scene.draft = model?.fitted ? { id: model.glance.id, unit: model.fitted.unit } : null;
    scene.change();
  }

  /** Starts to fit a model, or with null stops. */
  function fit(/** @type {Fitting | null} */ model) {
    fitting = model;
    const { turret, elevation, pitch, zoom, pan, xray, from, at, seed, set } = DEFAULTS;
    const mode = model ? TOOL_MODES[model.brush.tool] : DEFAULTS.mode;
    const fresh = { yaw: 35, turret, elevation, pitch, zoom, pan, xray, from, at, seed, set, mode };
    scene.change({ ...fresh, model: model?.glance.id ?? 0, tab: model ? "model" : "shot" });
    layOut();
  }

  async function open(/** @type {File | undefined} */ file) {
    const unsaved = fitting && !fitting.isSaved && fitting.design.marks.length > 0;
    if (!file || (unsaved && !confirm(`Discard your marks on ${fitting?.file}?`))) return;
    fit(null);
    fill(opening, loading(`Reading ${file.name}`));
    try {
      const model = await Fitting.open(file);
      await model.refit();
      if (!model.fitted) throw model.refusal;
      if (!model.fitted.parts.turret) model.brush.tool = "part";
      fill(opening);
      if (!signal.aborted) fit(model);
    } catch (error) {
      fill(opening, failure(error));
      opening.scrollIntoView({ block: "nearest" });
    }
    input.value = "";
  }

  input.addEventListener("change", () => open(input.files?.[0]));
  acceptDrops(element, open, signal);
  view.onReload(() => (editing() ? editing()?.refit() : scene.change()));
  layOut();
  return element;
}

/**
 * A link to a hit looks inside, across the shot.
 * @param {Scene} scene
 */
function firstLook({ shot }) {
  if (!shot) return { yaw: 35 };
  const range = clamp(Math.round(Math.hypot(...shot.from)), RANGES_M.min, RANGES_M.max);
  return { ...across(shot), xray: true, range };
}

/**
 * How the packs of the fight that a shot comes from differ from those in use.
 * @param {Scene} scene
 */
function packDifferences(scene) {
  const element = h("div", { class: "stack" });
  const warning =
    "This hit was recorded with other packs or overrides. Here the unit and the shell are yours.";
  function show() {
    const { set, fought } = scene.state;
    fill(
      element,
      overrides(set, () => scene.change({ set: [] })),
      fought?.hasOtherPacks && h("p", { class: "warn" }, warning),
    );
    element.hidden = !element.hasChildNodes();
  }
  scene.watch(["set", "from", "shell"], show);
  show();
  return element;
}

/** @param {Scene} scene */
function sceneControls(scene) {
  const { state } = scene;
  /** @type {<Key extends keyof State>(key: Key) => {value: State[Key], onChange(value: State[Key]): void}} */
  const bind = (key) => ({ value: state[key], onChange: (value) => scene.change({ [key]: value }) });
  const controls = {
    unit: picker({
      label: "Unit",
      options: () => choices("tank", "airship"),
      value: state.unit,
      onChange: (unit) => scene.change({ unit, from: null, at: null, zoom: 1, pan: [0, 0] }),
    }),
    turret: slider({ label: "Turret", min: -180, max: 180, unit: "°", ...bind("turret") }),
    elevation: slider({ label: "Gun elevation", min: -20, max: 80, unit: "°", ...bind("elevation") }),
    shell: picker({ label: "Shell", options: () => choices("shell"), ...bind("shell") }),
    range: slider({
      label: "Range",
      ...RANGES_M,
      unit: "m",
      value: state.range,
      onChange: (range) => scene.change({ range, from: scene.shot && atRange(scene.shot, range) }),
    }),
    mode: select({
      label: "Color by",
      options: MODES,
      value: state.mode,
      onChange: (mode) => scene.change({ mode, xray: false }),
    }),
    xray: toggle({ label: "X-ray", ...bind("xray") }),
  };
  for (const key of /** @type {(keyof typeof controls)[]} */ (Object.keys(controls))) {
    scene.watch([key], () => controls[key].set(/** @type {never} */ (state[key])));
  }
  return controls;
}

/**
 * The tabs on the right. Only the one in front follows the scene.
 * @param {Scene} scene
 * @param {(command: string) => void} onCommand
 * @param {AbortSignal} signal
 */
function detailPanels(scene, onCommand, signal) {
  /** @type {[string, string, typeof shotPanel | typeof unitPanel | typeof weakSpotsPanel, (keyof State)[]][]} */
  const all = [
    ["shot", "Shot", shotPanel, ["unit", "set", "shell", "turret", "elevation", "from", "seed"]],
    ["weak", "Weak spots", weakSpotsPanel, ["unit", "set", "shell", "turret", "elevation", "range"]],
    ["unit", "Unit", unitPanel, ["unit", "set"]],
  ];
  scene.watch(["tab", "from"], () => onCommand(""));
  return all.map(([value, label, render, keys]) => {
    const tell = (/** @type {string} */ command) => panel.isConnected && onCommand(command);
    /** @type {ReturnType<typeof region>} */
    const panel = region(() => render(scene, tell, signal), signal);
    scene.watch(keys, () => panel.isConnected && panel.refresh());
    const show = () => {
      panel.refresh();
      return /** @type {HTMLElement} */ (panel);
    };
    return { value, label, render: show };
  });
}
