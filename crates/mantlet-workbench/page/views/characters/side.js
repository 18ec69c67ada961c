// Who the character is, what they were born with, and the way to their file.

import { button, textField } from "../../lib/controls.js";
import { fill, h, refill } from "../../lib/dom.js";
import { title } from "../../lib/format.js";
import { choices } from "../../lib/pack.js";
import { group } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { saving } from "./saving.js";

/** @import { Desk, Part } from "./index.js" */

/**
 * @param {Desk} desk
 * @returns {Part}
 */
export function side(desk) {
  const { draft } = desk;
  const everyone = () =>
    [{ value: "", label: "A new character" }, ...choices("character")].map((it) =>
      draft.editsOf(it.value) ? { ...it, hint: "Has unsaved changes" } : it,
    );
  const who = picker({ label: "Character", options: everyone, value: "", onChange: (it) => draft.open(it) });
  const name = textField({ label: "Name", value: "", onChange: (name) => draft.edit({ name }) });
  const description = textField({
    label: "Description",
    rows: 2,
    value: "",
    onChange: (description) => draft.edit({ description }),
  });

  const lacking = () =>
    desk.traits
      .filter(({ id }) => !draft.has(id))
      .map((it) => ({ value: it.id, label: it.name, hint: it.summary, group: it.category }));
  const addTrait = picker({
    label: "Add a trait",
    options: lacking,
    value: "",
    onChange(id) {
      addTrait.set("");
      draft.give("trait", id, true);
    },
  });
  const [talents, traits] = [h("div", { class: "talents" }), h("ul", { class: "gifts" })];
  const footer = saving(desk);

  function update() {
    const { edits, report } = draft;
    const saved = draft.who ? report?.character : undefined;
    for (const [control, value] of /** @type {const} */ ([
      [who, draft.who],
      [name, edits.name ?? saved?.name ?? ""],
      [description, edits.description ?? saved?.description ?? ""],
    ])) {
      if (!control.contains(document.activeElement)) control.set(String(value));
    }
    refill(
      talents,
      desk.rules.talents.map(([talent, summary]) => talentBox(desk, talent, summary)),
    );
    const own = (report?.character.traits ?? []).map(({ id, name, summary }) => {
      const remove = () => {
        draft.give("trait", id, false);
        addTrait.querySelector("input")?.focus();
      };
      const cross = button("×", remove, { kind: "quiet", title: `Remove ${name}` });
      return h("li", {}, h("strong", {}, name), cross, h("p", { class: "note" }, summary));
    });
    fill(traits, own).hidden = own.length === 0;
    footer.update();
  }

  const element = h(
    "div",
    { class: "person" },
    group("Who", who, name, description),
    group("Talents", talents),
    group("Special traits", traits, addTrait),
    footer,
  );
  return Object.assign(element, { update });
}

/**
 * @param {Desk} desk
 * @param {string} name
 * @param {string} summary
 */
function talentBox({ draft }, name, summary) {
  const checked = draft.has(name);
  const onchange = () => draft.give("talent", name, !checked);
  const box = h("input", { type: "checkbox", class: "under-label", checked, "data-key": name, onchange });
  return h("label", { title: summary }, box, title(name));
}
