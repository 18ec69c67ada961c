// The fight in words, kept in step with the map. What is yet to happen is dimmed.

import { fill, h } from "../../lib/dom.js";
import { empty } from "../../lib/states.js";
import { countTo } from "./film.js";
import { armorLink, clock, HITS } from "./look.js";

/** @import { Film } from "./film.js" */
/** @import { Line, Scene } from "./types.js" */

/** The list holds three pages of this many lines around the present, however long the fight. */
const PAGE = 60;

/** @param {(tick: number, pauses: boolean) => void} onSeek */
export function story(onSeek) {
  const list = h("ol", { "aria-label": "Story" });
  const quiet = empty("Nothing has happened yet");
  const element = h("div", { class: "story" }, list, quiet);
  /** @type {Map<Line, HTMLElement>} */
  let items = new Map();
  let shown = "";

  /**
   * @param {Line} line
   * @param {Film} film
   */
  function item({ tick, text, tone, shot }, film) {
    const [headline, ...details] = text.split("\n");
    const time = clock(tick * film.stage.tick_s);
    const go = { type: "button", "aria-label": `Go to ${time}`, onclick: () => onSeek(tick, true) };
    const color = HITS[tone]?.color;
    return h(
      "li",
      { class: tone, style: color && { "--mark": color } },
      tone !== "consequence" && h("button", go, time),
      h(
        "div",
        {},
        shot
          ? h("a", { href: armorLink(shot, film), title: "See it in the Armor view" }, headline)
          : headline,
        details.map((it) => h("small", {}, it)),
      ),
    );
  }

  function update(/** @type {Scene} */ { film, still }) {
    const past = countTo(film.lines, still.tick);
    const first = Math.max(0, (Math.floor(past / PAGE) - 1) * PAGE);
    const lines = film.lines.slice(first, first + 3 * PAGE);
    const isSame = lines.length === items.size && items.has(lines[0]);
    if (`${past} ${lines.length}` === shown && isSame) return;
    shown = `${past} ${lines.length}`;
    if (!isSame) {
      items = new Map(lines.map((line) => [line, items.get(line) ?? item(line, film)]));
      fill(list, [...items.values()]);
    }
    quiet.hidden = lines.length > 0;
    const rows = [...items.values()];
    rows.forEach((row, at) => {
      row.classList.toggle("later", first + at >= past);
    });
    const last = rows[past - first - 1];
    element.scrollTop = last ? last.offsetTop + last.offsetHeight - 0.85 * element.clientHeight : 0;
  }

  return { element, update };
}
