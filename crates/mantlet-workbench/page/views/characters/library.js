// The trait in the making, beside all those that there are.

import { button, textField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { badge, card } from "../../lib/parts.js";
import { empty, failure } from "../../lib/states.js";
import { writer } from "./writer.js";

/** @import { Desk, Part } from "./index.js" */
/** @import { Trait } from "./reports.js" */

const MOST_SHOWN = 100;
const SOURCES = ["library", "pack", "built-in"];

/**
 * @param {Desk} desk
 * @returns {Part}
 */
export function library(desk) {
  const { draft } = desk;
  const [form, list] = [writer(desk), h("div")];
  let wanted = "";

  function item(/** @type {Trait} */ { id, name, category, description, summary, typed, source }) {
    const open = () => form.load({ trait: name, category, story: description, effects: typed });
    const give = () => draft.give("trait", id, true);
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, name), " ", source !== "built-in" && badge(source, "accent")),
      h(
        "div",
        { class: "row" },
        button("Open", open, { kind: "quiet", title: `Open ${name}` }),
        button("Give", give, {
          kind: "quiet",
          title: `Give ${name}`,
          disabled: draft.has(id) || !draft.report,
        }),
      ),
      h("p", { class: "note", title: description }, `${category}: ${summary}`),
    );
  }

  function show() {
    const words = wanted.toLowerCase().split(/\s+/);
    const text = (/** @type {Trait} */ it) => [it.name, it.category, it.description, it.summary].join(" ");
    const found = desk.traits
      .filter((it) => words.every((word) => text(it).toLowerCase().includes(word)))
      .sort((a, b) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source));
    const items = h("ul", { class: "gifts", "aria-label": "Traits" }, found.slice(0, MOST_SHOWN).map(item));
    const more = found.length > MOST_SHOWN && h("p", { class: "note" }, "Search to see the rest.");
    const none = empty("No trait matches", "Try fewer words, or write it.");
    fill(list, desk.traitsError ? failure(desk.traitsError) : found.length > 0 ? [items, more] : none);
  }

  const search = textField({
    label: "Search",
    value: "",
    onChange(text) {
      wanted = text;
      show();
    },
  });
  const element = h("div", { class: "columns library" }, form, card("All traits", search, list));
  function update() {
    form.update();
    show();
  }
  return Object.assign(element, { update });
}
