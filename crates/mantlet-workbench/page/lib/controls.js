// Labeled controls that work from the keyboard. `set` changes one without calling its `onChange`.

import { h, newId } from "./dom.js";
import { clamp } from "./numbers.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{value: string, label?: string, hint?: string, group?: string}} Option */
/**
 * @template T
 * @typedef {HTMLElement & {set(value: T): void}} Control
 */

/**
 * @param {string | Option} option
 * @returns {Option & {label: string}}
 */
export function asOption(option) {
  return typeof option === "string" ? { value: option, label: option } : { label: option.value, ...option };
}

/**
 * An input under its label.
 * @param {string} label
 * @param {HTMLElement} input
 * @param {Child} [body] What stands under the label, if more than the input.
 */
export function field(label, input, body = input) {
  input.id ||= newId();
  return h("div", { class: "field" }, h("label", { for: input.id }, label), body);
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} onClick
 * @param {{kind?: "primary" | "quiet", title?: string, disabled?: boolean}} [options]
 *   A `title` names a button whose label is a symbol.
 */
export function button(label, onClick, { kind, title, disabled } = {}) {
  const attributes = { type: "button", title, "aria-label": title, disabled, onclick: onClick };
  return h("button", { class: `button ${kind ?? ""}`, ...attributes }, label);
}

/**
 * One of a short, fixed list. For definitions, use `picker`.
 * @param {{label: string, options: (string | Option)[], value: string, onChange(value: string): void}} _
 * @returns {Control<string>}
 */
export function select({ label, options, value, onChange }) {
  const items = options.map(asOption).map((it) => h("option", { value: it.value }, it.label));
  const input = h("select", { class: "input", onchange: () => onChange(input.value) }, items);
  return control(field(label, input), value, (it) => {
    input.value = it;
  });
}

/**
 * One of a few, all in sight.
 * @param {{label: string, options: (string | Option)[], value: string, onChange(value: string): void}} _
 * @returns {Control<string>}
 */
export function segmented({ label, options, value, onChange }) {
  const [name, all] = [newId(), options.map(asOption)];
  const radios = all.map((it) =>
    h("input", {
      type: "radio",
      class: "under-label",
      name,
      value: it.value,
      onchange: () => onChange(it.value),
    }),
  );
  const labels = all.map((it, at) => h("label", { title: it.hint }, radios[at], h("span", {}, it.label)));
  const group = h(
    "fieldset",
    { class: "field" },
    h("legend", {}, label),
    h("div", { class: "segmented" }, labels),
  );
  return control(group, value, (it) => {
    for (const radio of radios) radio.checked = radio.value === it;
  });
}

/**
 * A slider beside its number. `onChange` is called all through a drag, and `onRest` at its end.
 * @param {object} _
 * @param {string} _.label
 * @param {number} _.min
 * @param {number} _.max
 * @param {number} [_.step]
 * @param {string} [_.unit]
 * @param {number} _.value
 * @param {(value: number) => void} _.onChange
 * @param {(value: number) => void} [_.onRest]
 * @returns {Control<number>}
 */
export function slider({ label, min, max, step = 1, unit, value, onChange, onRest }) {
  const range = h("input", { type: "range", min, max, step, id: newId() });
  const typed = h("input", { type: "number", min, max, step, "aria-label": `${label} value` });
  const along = (/** @type {number} */ it) => `${(100 * (it - min)) / (max - min)}%`;
  let shown = value;
  const show = (/** @type {number} */ it) => {
    shown = it;
    range.value = typed.value = String(Number(it.toFixed(6)));
    range.setAttribute("aria-valuetext", `${typed.value} ${unit ?? ""}`);
    // The bar grows from zero, also to the left.
    const zero = clamp(0, min, max);
    range.style.setProperty("--from", along(Math.min(it, zero)));
    range.style.setProperty("--to", along(Math.max(it, zero)));
  };
  const take = (/** @type {number} */ it) => {
    show(Number.isNaN(it) ? shown : clamp(it, min, max));
    onChange(shown);
  };
  range.addEventListener("input", () => take(range.valueAsNumber));
  typed.addEventListener("change", () => take(typed.valueAsNumber));
  const element = h(
    "div",
    { class: "slider", onchange: () => onRest?.(shown) },
    h("label", { for: range.id }, label),
    h("span", { class: "amount" }, typed, unit && h("span", {}, unit)),
    range,
  );
  return control(element, value, show);
}

/**
 * On or off.
 * @param {{label: string, value: boolean, onChange(value: boolean): void}} _
 * @returns {Control<boolean>}
 */
export function toggle({ label, value, onChange }) {
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => onChange(input.checked) });
  return control(h("label", { class: "toggle" }, h("span", {}, label), input), value, (it) => {
    input.checked = it;
  });
}

/**
 * Text. `onChange` is called with each key.
 * @param {{label: string, value: string, placeholder?: string, rows?: number, onChange(value: string): void}} _
 * @returns {Control<string>}
 */
export function textField({ label, value, placeholder, rows, onChange }) {
  const attributes = { class: "input", placeholder, rows, autocomplete: "off", spellcheck: "false" };
  const input = h(rows ? "textarea" : "input", attributes);
  input.addEventListener("input", () => onChange(input.value));
  return control(field(label, input), value, (it) => {
    input.value = it;
  });
}

/**
 * A typed number, or null while it is empty. `onChange` is called when it is entered.
 * @param {object} _
 * @param {string} _.label
 * @param {number | null} _.value
 * @param {string} [_.unit]
 * @param {number} [_.min]
 * @param {number} [_.max]
 * @param {number | "any"} [_.step]
 * @param {string} [_.placeholder]
 * @param {(value: number | null) => void} _.onChange
 * @returns {Control<number | null>}
 */
export function numberField({ label, value, unit, min, max, step = 1, placeholder, onChange }) {
  const input = h("input", { type: "number", min, max, step, placeholder });
  input.addEventListener("change", () => {
    if (input.reportValidity()) onChange(input.value === "" ? null : input.valueAsNumber);
  });
  const box = h("span", { class: "input with-unit" }, input, unit && h("span", {}, unit));
  return control(field(label, input, box), value, (it) => {
    input.value = it === null ? "" : String(it);
  });
}

/**
 * Ties controls to the keys of a state, as in `slider({label, min, max, ...bound("range")})`.
 * @template {Record<string, any>} State
 * @param {State} state
 * @param {(key: keyof State) => void} onChange Called once the state has the new value.
 * @returns {<Key extends keyof State>(key: Key) => {value: State[Key], onChange(value: State[Key]): void}}
 */
export function binder(state, onChange) {
  return (key) => ({
    value: state[key],
    onChange(value) {
      state[key] = value;
      onChange(key);
    },
  });
}

/**
 * Gives an element its `set`, and its first value.
 * @template T
 * @param {HTMLElement} element
 * @param {T} value
 * @param {(value: T) => void} set
 * @returns {Control<T>}
 */
export function control(element, value, set) {
  set(value);
  return Object.assign(element, { set });
}
