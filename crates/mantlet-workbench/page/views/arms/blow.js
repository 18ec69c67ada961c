// A blow: the odds over all faces of the die, and the steps of one.

import { ask } from "../../lib/api.js";
import { faces } from "../../lib/faces.js";
import { number, quantity } from "../../lib/format.js";
import { card } from "../../lib/parts.js";
import { curvesCard, OUTCOMES, odds, outcomeCard, sideBySide, stepsCard, trialFields } from "./trial.js";

/** @typedef {{roll: number, energy_j: number, impact?: import("./trial.js").Impact}} Rolled */

const CHANCES = {
  cut: "Cuts",
  penetrate: "Gets through",
  break_target: "Breaks armor",
  stumble: "Staggers",
  knock_down: "Knocks down",
  break_weapon: "Weapon breaks",
};

/**
 * @param {import("./index.js").State} state
 * @param {(strokes: string[], stroke: string) => void} onStrokes
 * @param {(roll: number) => void} onRoll
 */
export async function blow(state, onStrokes, onRoll) {
  const fields = { weapon: state.weapon, stroke: state.stroke || null, ...trialFields(state) };
  const { report: all } = await ask("swing", fields);
  if (fields.weapon === state.weapon) onStrokes(all.strokes, all.stroke);
  // Only a cut lands anywhere along the blade.
  const extras = all.stroke === "cut" ? { with: /** @type {["curves"]} */ (["curves"]) } : {};
  const { report, command, curves } = await ask("swing", { ...fields, roll: state.roll }, extras);

  /** @type {Rolled[]} */
  const rolls = all.rolls;
  const most = Math.max(...rolls.map((it) => it.energy_j));
  const die = faces(
    rolls.map(({ energy_j, impact }) => ({
      share: energy_j / (most || 1),
      text: number(energy_j),
      tone: impact ? OUTCOMES[impact.outcome][1] : "accent",
      hint: [quantity(energy_j, "J"), impact?.verdict].filter(Boolean).join(", "),
    })),
    { chosen: state.roll, onChoose: onRoll },
  );
  const chances =
    all.chances && odds(Object.entries(CHANCES).map(([key, label]) => [label, all.chances[key]]));
  const oddsCard = card(
    { title: "Odds", note: "Joules for each roll. Pick one to follow it." },
    die,
    chances,
  );
  const wielder = `strength ${number(report.strength)}, skill ${number(report.skill)}`;
  const note = `${report.weapon}, ${report.stroke}: ${wielder}, roll ${report.roll}`;
  return {
    command,
    shown: [
      sideBySide([outcomeCard(note, report), oddsCard], stepsCard(report)),
      curvesCard("Along the blade", curves?.[0]),
    ],
  };
}
