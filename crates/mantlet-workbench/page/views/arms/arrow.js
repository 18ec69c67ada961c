// An arrow: its steps at one range, and its odds at others.

import { ask } from "../../lib/api.js";
import { number, percent, quantity } from "../../lib/format.js";
import { badge, card, meter, table } from "../../lib/parts.js";
import { curvesCard, OUTCOMES, odds, outcomeCard, sideBySide, stepsCard, trialFields } from "./trial.js";

/**
 * @typedef {object} AtRange
 * @property {number} range_m
 * @property {number} energy_j
 * @property {number} drop_m
 * @property {number} attack_rating The chance to hit, in percent.
 * @property {import("./trial.js").Impact} [impact]
 */

/** @param {import("./index.js").State} state */
export async function arrow(state) {
  const wind = (/** @type {number} */ speed) => (speed ? `${speed}m/s` : null);
  const fields = {
    bow: state.bow,
    arrow: state.arrow || null,
    range: `${state.range}m`,
    headwind: wind(state.headwind),
    crosswind: wind(state.crosswind),
    ...trialFields(state),
  };
  const { report, command, curves } = await ask("loose", fields, { with: ["curves"] });
  const note = `${report.arrow} from ${report.bow}, at ${quantity(report.range_m, "m")}`;
  const oddsCard = card(
    { title: "Odds", note: `It carries ${quantity(report.max_range_m, "m")}.` },
    odds([["Hits a standing person", report.attack_rating / 100]]),
    ranges(report.by_range),
  );
  const byMass = curves?.[0] && { ...curves[0], panels: curves[0].panels.slice(0, 1) };
  const right = [oddsCard, curvesCard("With a lighter or a heavier arrow", byMass)];
  return { command, shown: sideBySide([outcomeCard(note, report), stepsCard(report)], right) };
}

/** @param {AtRange[]} rows */
function ranges(rows) {
  /** @type {Parameters<typeof table<AtRange>>[1]} */
  const columns = [
    { title: "Range", numeric: true, cell: (it) => quantity(it.range_m, "m") },
    { title: "Drop", numeric: true, cell: (it) => quantity(it.drop_m, "m", 1) },
    { title: "Energy", numeric: true, cell: (it) => quantity(it.energy_j, "J") },
    {
      title: "Hits",
      numeric: true,
      cell: ({ attack_rating: rating, range_m }) => [
        percent(rating / 100),
        meter(`Hits at ${number(range_m)} m`, rating / 100),
      ],
    },
    { title: "If it does", cell: ({ impact }) => impact && badge(...OUTCOMES[impact.outcome]) },
  ];
  return rows.length > 0 && table("By range", rows[0].impact ? columns : columns.slice(0, -1), rows);
}
