// Arms: one blow or one arrow, from the hand to the wound.

import { binder, segmented, slider } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { capital } from "../../lib/format.js";
import { choices } from "../../lib/pack.js";
import { group, workspace } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { region } from "../../lib/states.js";
import { arrow } from "./arrow.js";
import { blow } from "./blow.js";

/** @typedef {typeof DEFAULTS} State */

const DEFAULTS = {
  mode: "blow",
  character: "",
  strength: 5,
  skill: 3,
  weapon: "longsword",
  stroke: "",
  roll: 5,
  bow: "war-bow",
  arrow: "",
  range: 30,
  headwind: 0,
  crosswind: 0,
  armor: "gambeson",
  angle: 0,
};

/** @param {import("../../main.js").View} view */
export function mount(view) {
  const state = view.state(DEFAULTS);
  const result = region(
    async () => {
      const { command, shown } = await (state.mode === "arrow"
        ? arrow(state)
        : blow(state, offerStrokes, roll));
      view.command(command);
      return shown;
    },
    view.signal,
    () => view.command(""),
  );
  view.onReload(update);

  const bound = binder(state, (key) => {
    if (key === "weapon") state.stroke = "";
    update();
  });
  const roll = bound("roll").onChange;
  /** @type {(label: string, ...kinds: string[]) => () => import("../../lib/controls.js").Option[]} */
  const noneOr =
    (label, ...kinds) =>
    () => [{ value: "", label }, ...choices(...kinds)];

  const strokes = h("div");
  /** @type {(all: string[], stroke: string) => void} */
  function offerStrokes(all, stroke) {
    const key = `${state.weapon} ${all}`;
    if (strokes.dataset.of === key) return;
    strokes.dataset.of = key;
    const options = all.map((value) => ({ value, label: capital(value) }));
    fill(strokes, segmented({ label: "Stroke", options, ...bound("stroke"), value: stroke }));
  }

  const ratings = h(
    "div",
    { class: "stack" },
    slider({ label: "Strength", min: -10, max: 10, ...bound("strength") }),
    slider({ label: "Skill", min: -10, max: 10, ...bound("skill") }),
  );
  const weapons = () => choices("sword", "axe", "club", "spear");
  const melee = h(
    "div",
    { class: "stack" },
    picker({ label: "Weapon", options: weapons, ...bound("weapon") }),
    strokes,
  );
  const wind = { min: -20, max: 20, unit: "m/s" };
  const archery = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "pair" },
      picker({ label: "Bow", options: () => choices("bow"), ...bound("bow") }),
      picker({ label: "Arrow", options: noneOr("Its own", "arrow"), ...bound("arrow") }),
    ),
    slider({ label: "Range", min: 0, max: 300, unit: "m", ...bound("range") }),
    slider({ label: "Wind from ahead", ...wind, ...bound("headwind") }),
    slider({ label: "Wind from the right", ...wind, ...bound("crosswind") }),
  );
  const angle = slider({ label: "Angle from head-on", min: 0, max: 89, unit: "°", ...bound("angle") });

  function update() {
    ratings.hidden = state.character !== "";
    archery.hidden = state.mode !== "arrow";
    melee.hidden = !archery.hidden;
    angle.hidden = state.armor === "";
    result.refresh();
  }
  update();

  const modes = [
    { value: "blow", label: "A blow" },
    { value: "arrow", label: "An arrow" },
  ];
  return workspace({
    side: [
      group("Attack", segmented({ label: "Kind", options: modes, ...bound("mode") }), melee, archery),
      group(
        "Wielder",
        picker({ label: "Character", options: noneOr("By the numbers", "character"), ...bound("character") }),
        ratings,
      ),
      group(
        "Target",
        picker({ label: "Armor", options: noneOr("No target", "armor"), ...bound("armor") }),
        angle,
      ),
    ],
    main: result,
  });
}
