// What each ship can do, and why.

import { seriesColor } from "../../lib/curves.js";
import { fill, h, newId } from "../../lib/dom.js";
import { capital, number } from "../../lib/format.js";
import { card } from "../../lib/parts.js";

/** @import { Flight } from "./index.js" */

const FIGURES = [
  { key: "top_speed_m_s", label: "Top speed", unit: "m/s", decimals: 2 },
  { key: "time_to_90_s", label: "To 90%", unit: "s", decimals: 1 },
  { key: "stopping_distance_m", label: "Stops in", unit: "m", decimals: 0 },
  { key: "top_climb_m_s", label: "Top climb", unit: "m/s", decimals: 2 },
  { key: "top_turn_deg_s", label: "Top turn", unit: "°/s", decimals: 2 },
  { key: "turning_circle_m", label: "Turning circle", unit: "m", decimals: 0 },
];

/** @typedef {typeof FIGURES[number]} Figure */

/**
 * @param {Flight[]} flights
 * @param {Flight[]} whole The same ships without damage or tools.
 * @param {{why: string}} state The figure whose reasons show.
 */
export function handling(flights, whole, state) {
  const [name, reasons] = [newId(), h("div", { class: "reasons" })];
  const chosen = () => FIGURES.find((it) => it.key === state.why) ?? FIGURES[0];
  const explain = () =>
    fill(
      reasons,
      flights.map((flight, at) => reason(chosen(), flight, at)),
    );
  const tiles = FIGURES.map((figure) => {
    const onchange = () => {
      state.why = figure.key;
      explain();
    };
    const radio = {
      type: "radio",
      class: "under-label",
      name,
      checked: figure === chosen(),
      "aria-label": figure.label,
      onchange,
    };
    const values = flights.length > 1 ? ranked(figure, flights) : alone(figure, flights[0], whole[0]);
    return h("label", {}, h("input", radio), h("span", { class: "note" }, figure.label), values);
  });
  explain();
  return card(
    { title: "Handling", note: "In still air. Pick a figure to see why." },
    h("div", { class: "figures", role: "radiogroup", "aria-label": "Figure to explain" }, tiles),
    reasons,
  );
}

/**
 * @param {Figure} figure
 * @param {Flight} flight
 */
function amount({ key, unit, decimals }, { handling }) {
  return h("b", {}, number(handling[key], decimals), handling[key] !== null && h("small", {}, ` ${unit}`));
}

/**
 * @param {Figure} figure
 * @param {Flight} flight
 * @param {Flight} whole
 */
function alone(figure, flight, whole) {
  const [now, before] = [flight, whole].map((it) => number(it.handling[figure.key], figure.decimals));
  const was = h("span", { class: "note" }, now === before ? "as built" : `${before} as built`);
  return h("span", { class: `alone ${now === before ? "" : "accent"}` }, amount(figure, flight), was);
}

/**
 * @param {Figure} figure
 * @param {Flight[]} flights
 */
function ranked(figure, flights) {
  const sizes = flights.map((it) => Math.abs(it.handling[figure.key] ?? 0));
  return flights.map((flight, at) => {
    const style = { "--color": seriesColor(at), "--share": sizes[at] / (Math.max(...sizes) || 1) };
    const name = h("span", { class: "unseen" }, flight.ship);
    return h("span", { class: "ranked", style, title: flight.ship }, name, amount(figure, flight));
  });
}

/**
 * @param {Figure} figure
 * @param {Flight} flight
 * @param {number} at
 */
function reason(figure, flight, at) {
  const { working = "", stats = [] } = flight.reasons.find((it) => it.figure === figure.key) ?? {};
  return [
    h("strong", {}, h("i", { class: "swatch", style: { color: seriesColor(at) } }), " ", flight.ship),
    h(
      "div",
      {},
      h("p", {}, amount(figure, flight), ": ", working),
      h(
        "ul",
        { class: "note" },
        stats.map((it) => h("li", {}, capital(it))),
      ),
    ),
  ];
}
