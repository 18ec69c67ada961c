// The panels for fitting a dropped model: its size and facing, the brush, the marks, and saving.

import { link } from "../../lib/address.js";
import { ask } from "../../lib/api.js";
import {
  binder,
  button,
  numberField,
  segmented,
  select,
  slider,
  textField,
  toggle,
} from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capital, number, quantity } from "../../lib/format.js";
import { choices, pack } from "../../lib/pack.js";
import { badge, group, table } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { failure, region } from "../../lib/states.js";

/** @import { Fitting } from "./fitting.js" */
/** @import { Design, Mark } from "./marks.js" */

const AXES = ["+x", "-x", "+y", "-y", "+z", "-z"];
const PARTS = [
  { value: "turret", label: "Turret" },
  { value: "gun", label: "Gun" },
  { value: "tracks", label: "Tracks" },
  { value: "body", label: "Body" },
  { value: "ignore", label: "Cut", hint: "Leaves it out" },
];
const SCOPES = [
  { value: "plate", label: "Plate", hint: "The flat face under the pointer" },
  { value: "shape", label: "Shape", hint: "All that hangs together with it" },
  { value: "object", label: "Object", hint: "The model's object of that name" },
];
const TOOLS = [
  { value: "part", label: "Sets a part" },
  { value: "armor", label: "Sets armor" },
  { value: "fire", label: "Fires" },
];

/** The colors that show what each tool does. */
export const TOOL_MODES = /** @type {Record<string, string>} */ ({
  part: "zone",
  armor: "nominal",
  fire: "chance",
});

/**
 * @param {Fitting} fitting
 * @param {{onTool(): void, shotControls: import("../../lib/dom.js").Child, signal: AbortSignal}} _
 */
export function designControls(fitting, { onTool, shotControls, signal }) {
  const { design, brush, glance } = fitting;
  /** @type {<Key extends keyof Design>(key: Key) => (value: Design[Key] | null) => void} */
  const edit = (key) => (value) => value === null || fitting.edit({ [key]: value });
  // The other axis gives way.
  const face = (/** @type {"forward" | "up"} */ key, /** @type {"forward" | "up"} */ other) =>
    select({
      label: key === "up" ? "Up in the file" : "Front in the file",
      options: AXES,
      value: design[key],
      onChange(axis) {
        const clashes = axis[1] === fitting.design[other][1];
        fitting.edit({ [key]: axis, [other]: fitting.design[clashes ? key : other] });
      },
    });
  const [forward, up] = [face("forward", "up"), face("up", "forward")];
  const follow = () => {
    forward.set(fitting.design.forward);
    up.set(fitting.design.up);
  };
  fitting.addEventListener("change", follow, { signal });

  const bind = binder(brush, () => {});
  const scopes = SCOPES.filter((it) => it.value !== "object" || glance.objects > 1);
  /** @type {Record<string, () => import("../../lib/dom.js").Child>} */
  const settings = {
    part: () => [
      segmented({ label: "Make it", options: PARTS, ...bind("part") }),
      glance.objects > 1 && segmented({ label: "Take the", options: scopes.slice(1), ...bind("partScope") }),
    ],
    armor: () => [
      slider({ label: "Thickness", min: 1, max: 400, unit: "mm", ...bind("mm") }),
      segmented({ label: "Take the", options: scopes, ...bind("scope") }),
      toggle({ label: "Spaced, as a skirt is", ...bind("spaced") }),
    ],
    fire: () => shotControls,
  };
  const tool = h("div", { class: "stack" }, settings[brush.tool]());
  const onChange = (/** @type {string} */ it) => {
    brush.tool = it;
    fill(tool, settings[it]());
    onTool();
  };

  const length = {
    label: "Length with gun",
    unit: "m",
    min: 0.5,
    max: 100,
    step: /** @type {const} */ ("any"),
  };
  return [
    group(
      "1 · Size and facing",
      h("p", { class: "note file" }, `${fitting.file} · ${number(glance.triangles)} triangles`),
      h("div", { class: "pair" }, forward, up),
      h(
        "div",
        { class: "pair" },
        numberField({ ...length, value: design.length, onChange: edit("length") }),
        numberField({
          label: "Base armor",
          unit: "mm",
          min: 1,
          max: 2000,
          value: design.armor,
          onChange: edit("armor"),
        }),
      ),
      picker({
        label: "Gun, engine and crew of",
        options: () => choices("tank").filter((it) => it.value !== fitting.fitted?.unit),
        value: design.parent,
        onChange: edit("parent"),
      }),
      toggle({ label: "Only the outer skin is armor", value: design.skin, onChange: edit("skin") }),
    ),
    group(
      "2 · Parts and armor",
      segmented({ label: "A click", options: TOOLS, value: brush.tool, onChange }),
      tool,
    ),
  ];
}

/**
 * @param {Fitting} fitting
 * @param {{onSaved(): void, onClose(): void, signal: AbortSignal}} _
 */
export function savePanel(fitting, { onSaved, onClose, signal }) {
  const [marks, status, trial] = [h("div", { class: "stack" }), h("div", { class: "stack" }), h("div")];
  const toml = h("pre", { tabindex: 0 });
  const saveNow = async () => {
    await fitting.save();
    if (fitting.isSaved) onSaved();
  };
  const save = button("Save to pack", saveNow, { kind: "primary" });
  const close = button("", onClose, { kind: "quiet" });
  const name = textField({
    label: "Name",
    value: fitting.design.name,
    onChange: (it) => fitting.edit({ name: it }),
  });
  const element = h(
    "div",
    {},
    group("Your marks", marks),
    group("3 · Save and fight", name, h("div", { class: "row" }, save, close), status),
    trial,
    h("details", { class: "group" }, h("summary", {}, "As it is written in the pack"), toml),
  );

  /** @type {Fitting["saved"]} */
  let tried = null;
  function show() {
    const { design, refusal, saved, isSaved, isBusy } = fitting;
    element.ariaBusy = String(isBusy);
    if (isBusy) return;
    const undo = fitting.history.length > 0 && button("Undo", () => fitting.undo());
    const none = h(
      "p",
      { class: "note" },
      "Click the model to give a plate its thickness, or to say what is turret, gun and tracks.",
    );
    fill(marks, design.marks.length > 0 ? markList(fitting) : none, undo && h("div", {}, undo));
    const where = `${pack.exists ? "It goes to" : "Saving makes the folder"} ${pack.path}, with a duel to try it in.`;
    const note = isSaved ? `Saved ${saved?.files.join(" and ")}.` : where;
    fill(
      status,
      refusal
        ? failure(refusal)
        : h("p", { class: `note file ${isSaved ? "good" : ""}`, role: "status" }, note),
    );
    fill(toml, fitting.fitted?.toml);
    fill(close, isSaved ? "Done" : "Discard");
    fill(save, isSaved ? "Saved" : "Save to pack");
    save.classList.toggle("primary", !isSaved);
    if (saved && saved !== tried) fill(trial, duel(saved, signal));
    tried = saved;
  }
  fitting.addEventListener("change", show, { signal });
  show();
  return element;
}

/** @param {Fitting} fitting */
function markList(fitting) {
  const row = (/** @type {Mark} */ mark) => {
    const what = mark.part
      ? badge(PARTS.find((it) => it.value === mark.part)?.label, "info")
      : badge(`${quantity(mark.mm, "mm")}${mark.spaced ? ", spaced" : ""}`, "accent");
    const remove = () => fitting.edit({ marks: fitting.design.marks.filter((it) => it !== mark) });
    return h(
      "li",
      {},
      h("span", {}, mark.label),
      what,
      button("×", remove, { kind: "quiet", title: "Remove this mark" }),
    );
  };
  return h("ul", { class: "marks" }, fitting.design.marks.map(row));
}

/**
 * Fights the saved tank's duel.
 * @param {{unit: string, scenario: string}} saved
 * @param {AbortSignal} signal
 */
function duel({ unit, scenario }, signal) {
  let seed = 1;
  const watch = h("a", { class: "button" }, "Watch it");
  const result = region(async () => {
    watch.href = link("battle", { scenario, seed });
    const { report } = await ask("fight", { scenario, seed }, { signal });
    /** @type {any[]} */
    const units = report.units;
    const victor = units.find((it) => it.team === report.winner);
    const end = victor ? `${capital(victor.unit)} wins` : "No one wins";
    const columns = [
      { title: "Unit", cell: (/** @type {any} */ it) => it.unit },
      { title: "Shots", numeric: true, cell: (/** @type {any} */ it) => it.shots },
      { title: "Through", numeric: true, cell: (/** @type {any} */ it) => it.penetrations },
      { title: "HP", numeric: true, cell: (/** @type {any} */ it) => number(it.hp_left) },
    ];
    const tone = victor?.unit === unit ? "good" : "";
    return [
      h("strong", { class: tone }, `${end} after ${quantity(report.duration_s, "s")}`),
      table("Duel", columns, units),
    ];
  }, signal);
  result.refresh();
  const again = button("Fight again", () => {
    seed += 1;
    result.refresh();
  });
  return group("Its first duel", result, h("div", { class: "row" }, watch, again));
}
