// Every unit with its health, and the selected one component by component.

import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { number, quantity } from "../../lib/format.js";
import { whenChanged } from "../../lib/latest.js";
import { badge, meter } from "../../lib/parts.js";
import { isSpotted, knowledge } from "./film.js";
import { teamColor } from "./look.js";

/** @import { Scene } from "./types.js" */

/** @param {(unit: number) => void} onSelect */
export function roster(onSelect) {
  const element = h("div", { class: "roster" });
  const regroup = whenChanged();
  /** @type {{row: HTMLElement, refresh: ReturnType<typeof whenChanged>}[]} */
  let rows = [];

  function update(/** @type {Scene} */ { film, still, selected, team, isPlaying }) {
    const { stage } = film;
    regroup([film, ...still.units.map((it) => it.team)], () => {
      rows = stage.units.map((_, id) => ({
        row: h("button", { type: "button", onclick: () => onSelect(id) }),
        refresh: whenChanged(),
      }));
      const group = (/** @type {string} */ name, /** @type {number} */ side) =>
        h(
          "div",
          { role: "group", "aria-label": name, style: { "--team": teamColor(stage, side) } },
          h("h3", {}, name),
          rows.filter((_, id) => still.units[id].team === side).map((it) => it.row),
        );
      fill(element, stage.teams.map(group));
    });
    still.units.forEach((figure, id) => {
      const [{ row, refresh }, known] = [rows[id], knowledge(figure, team)];
      const [life, { name }] = [film.life(id, figure.health), stage.units[id]];
      refresh([life, known, id === selected, isPlaying], () => {
        const out = film.typeOf(id).kind === "person" ? "fallen" : "destroyed";
        const word = figure.health.destroyed
          ? out
          : { remembered: "lost", unknown: "unseen", seen: "" }[known];
        fill(row, h("span", {}, name), word ? h("small", {}, word) : meter("Health", life));
        Object.assign(row, { ariaPressed: String(id === selected), disabled: isPlaying && id !== selected });
        row.classList.toggle("out", word !== "");
      });
    });
  }

  return { element, update };
}

/** @param {() => void} onToggle When the player takes the selected unit, or hands it back. */
export function unitPanel(onToggle) {
  const [title, facts, parts] = [h("h2"), h("p", { class: "note" }), h("dl", { class: "parts" })];
  const take = button("Take over", onToggle);
  const element = h(
    "section",
    { class: "unit", "aria-label": "Selected unit" },
    h("header", {}, title, take),
    facts,
    parts,
  );
  const [retitle, restate, repart] = [whenChanged(), whenChanged(), whenChanged()];

  function update(/** @type {Scene} */ { film, still, selected, team, isPlaying }) {
    const [figure, type] = [still.units[selected], film.typeOf(selected)];
    const { health } = figure;
    const isSeen = knowledge(figure, team) === "seen";
    const isOver = film.isWhole && still.tick >= film.lastTick;
    retitle([film, selected, figure.team, isPlaying, health.destroyed, isOver], () => {
      const dot = h("span", { class: "dot", style: { color: teamColor(film.stage, figure.team) } });
      fill(title, dot, film.stage.units[selected].name);
      fill(take, isPlaying ? "Hand back" : "Take over");
      take.classList.toggle("primary", !isPlaying);
      Object.assign(take, { hidden: type.kind === "person", disabled: health.destroyed || isOver });
    });
    const doing = [
      figure.phase ?? quantity(3.6 * figure.speed_m_s, "km/h"),
      type.kind === "airship" && `${quantity(figure.at_m[1], "m")} up`,
      type.kind !== "person" && (isSpotted(figure) ? "spotted" : "hidden"),
    ];
    const state = health.destroyed ? ["out of the fight"] : isSeen ? doing : ["not in sight"];
    const text = [type.name, ...state].filter(Boolean).join(" · ");
    restate([text], () => fill(facts, text));
    repart([health, isSeen], () => {
      const part = (/** @type {[string, number]} */ [name, full], /** @type {number} */ index) => {
        const [hp, on] = [health.hp[index], health.conditions.filter((it) => it[1] === index)];
        const tone = hp <= full / 3 ? "bad" : hp < full - 1 ? "warn" : "good";
        return h(
          "div",
          { class: hp === 0 && "broken", title: `${name}: ${hp} of ${number(full)} HP` },
          h("dt", {}, name),
          h("dd", {}, on.length > 0 ? badge(on[0][0], "warn") : number(hp)),
          h("dd", {}, meter(name, hp / full, tone)),
        );
      };
      fill(parts, isSeen && type.components.map(part));
    });
  }

  return { element, update };
}
