import { asOption, control, field } from "./controls.js";
import { fill, h, newId } from "./dom.js";
import { clamp } from "./numbers.js";

/** @import { Control, Option } from "./controls.js" */

/**
 * One of many, found by typing. `options` is called each time the list opens, so it follows the packs.
 * @param {object} _
 * @param {string} _.label
 * @param {() => (string | Option)[]} _.options
 * @param {string} _.value
 * @param {string} [_.placeholder]
 * @param {(value: string) => void} _.onChange
 * @returns {Control<string>}
 */
export function picker({ label, options, value, placeholder = "Search", onChange }) {
  const list = h("div", { class: "picker-list", id: newId(), role: "listbox", popover: "manual" });
  const input = h("input", {
    class: "input",
    role: "combobox",
    placeholder,
    autocomplete: "off",
    spellcheck: "false",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
  });
  /** @type {ReturnType<typeof asOption>[]} */
  let found = [];
  let [chosen, active] = [value, 0];
  const isOpen = () => list.matches(":popover-open");

  function activate(/** @type {number} */ index) {
    active = clamp(index, 0, found.length - 1);
    list.querySelectorAll("[role=option]").forEach((row, at) => {
      row.setAttribute("aria-selected", String(at === active));
      if (at !== active) return;
      input.setAttribute("aria-activedescendant", row.id);
      row.scrollIntoView({ block: "nearest" });
    });
  }

  function open(/** @type {string} */ typed) {
    const words = typed.toLowerCase().split(/\s+/);
    const holds = (/** @type {string} */ text) => words.every((it) => text.toLowerCase().includes(it));
    const all = options().map(asOption);
    const byName = all.filter((it) => holds(it.label));
    found = byName.length > 0 ? byName : all.filter((it) => holds(`${it.group} ${it.hint}`));
    const rows = found.map((it, at) => [
      it.group !== found[at - 1]?.group && h("div", { class: "picker-group" }, it.group),
      h(
        "div",
        { role: "option", id: `${list.id}-${at}`, onclick: () => close(it.value) },
        it.label,
        it.hint && h("small", {}, it.hint),
      ),
    ]);
    fill(list, found.length > 0 ? rows : h("div", { class: "picker-group" }, "Nothing matches"));
    place(list, input.getBoundingClientRect());
    list.showPopover();
    list.scrollTop = 0;
    input.setAttribute("aria-expanded", "true");
    activate(found.findIndex((it) => (typed ? it.label === typed : it.value === chosen)));
    if (list.scrollTop > 0) list.scrollTop += list.clientHeight / 2;
  }

  function show(/** @type {string} */ it) {
    chosen = it;
    input.value =
      options()
        .map(asOption)
        .find((option) => option.value === it)?.label ?? it;
  }

  function close(choice = chosen) {
    const isNew = choice !== chosen;
    if (isOpen()) list.hidePopover();
    input.setAttribute("aria-expanded", "false");
    input.removeAttribute("aria-activedescendant");
    show(choice);
    if (isNew) onChange(choice);
  }

  input.addEventListener("input", () => open(input.value));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("click", () => {
    if (isOpen()) return;
    input.select();
    open("");
  });
  input.addEventListener("blur", () => close());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && isOpen()) activate(active + step);
    else if (step) open("");
    else if (event.key === "Enter" && isOpen()) close(found[active]?.value);
    else if (event.key === "Escape" && isOpen()) close();
    else return;
    event.preventDefault();
  });
  // The input keeps the focus.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.setAttribute("aria-label", "Choices");
  return control(field(label, input, h("div", { class: "picker" }, input, list)), value, show);
}

/**
 * Puts the list under the input, or over it if there is more room there.
 * @param {HTMLElement} list
 * @param {DOMRect} box
 */
function place(list, { left, top, bottom, width }) {
  const below = innerHeight - bottom;
  const isUp = below < 220 && top > below;
  Object.assign(list.style, {
    left: `${left}px`,
    top: isUp ? "auto" : `${bottom + 4}px`,
    bottom: isUp ? `${innerHeight - top + 4}px` : "auto",
    width: `${Math.min(Math.max(width, 300), innerWidth - left - 8)}px`,
    maxHeight: `${Math.min(420, (isUp ? top : below) - 16)}px`,
  });
}
