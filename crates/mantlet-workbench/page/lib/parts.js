// What views are laid out with.

import { button, control } from "./controls.js";
import { fill, h, newId } from "./dom.js";
import { clamp } from "./numbers.js";

/** @import { Child } from "./dom.js" */
/** @typedef {"good" | "bad" | "warn" | "info" | "accent"} Tone */

/**
 * Controls on the left, the matter in the middle, and details on the right. Each scrolls on its own,
 * and on a narrow screen they stack. A `flush` middle has no padding, for a canvas.
 * @param {{side?: Child, main: Child, aside?: Child, flush?: boolean}} _
 */
export function workspace({ side, main, aside, flush }) {
  return h(
    "div",
    { class: "workspace" },
    side && h("section", { class: "side", "aria-label": "Controls" }, side),
    h("div", { class: flush ? "middle flush" : "middle" }, main),
    aside && h("aside", { class: "aside", "aria-label": "Details" }, aside),
  );
}

/**
 * A titled group in a side panel.
 * @param {string} title
 * @param {...Child} children
 */
export function group(title, ...children) {
  return h("section", { class: "group" }, h("h2", {}, title), ...children);
}

/**
 * A titled box in the middle.
 * @param {string | {title: string, note?: Child, actions?: Child}} heading
 * @param {...Child} children
 */
export function card(heading, ...children) {
  const { title, note, actions } = typeof heading === "string" ? { title: heading } : heading;
  const header = h("header", {}, h("h2", {}, title), note && h("p", { class: "note" }, note), actions);
  return h("section", { class: "card" }, header, ...children);
}

/**
 * Figures that stand out, side by side.
 * @param {{label: string, value: Child, note?: Child, tone?: Tone}[]} figures
 */
export function stats(figures) {
  const tiles = figures.map(({ label, value, note, tone }) =>
    h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", { class: tone }, value),
      note && h("dd", { class: "note" }, note),
    ),
  );
  return h("dl", { class: "stats" }, tiles);
}

/**
 * @template Row
 * @param {string} label
 * @param {{title: string, cell(row: Row, index: number): Child, numeric?: boolean}[]} columns
 * @param {Row[]} rows
 */
export function table(label, columns, rows) {
  const head = columns.map((it) => h("th", { scope: "col", class: it.numeric && "numeric" }, it.title));
  const body = rows.map((row, at) =>
    h(
      "tr",
      {},
      columns.map((it) => h("td", { class: it.numeric && "numeric" }, it.cell(row, at))),
    ),
  );
  const all = h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("div", { class: "table" }, all);
}

/**
 * Tabs over one panel, which `render` fills anew at each change.
 * @param {object} _
 * @param {string} _.label
 * @param {{value: string, label: string, render(): Child}[]} _.tabs
 * @param {string} _.value
 * @param {(value: string) => void} [_.onChange]
 * @returns {import("./controls.js").Control<string>}
 */
export function tabs({ label, tabs, value, onChange }) {
  const panel = h("div", { class: "tab-panel", role: "tabpanel", id: newId() });
  const buttons = tabs.map((tab, at) => {
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key];
      const next = step === undefined ? undefined : buttons[(at + step) % tabs.length];
      next?.focus();
      next?.click();
    };
    const onclick = () => {
      onChange?.(tab.value);
      show(tab.value);
    };
    const attributes = { type: "button", role: "tab", id: newId(), "aria-controls": panel.id };
    return h("button", { ...attributes, onclick, onkeydown }, tab.label);
  });
  function show(/** @type {string} */ it) {
    const shown = Math.max(
      0,
      tabs.findIndex((tab) => tab.value === it),
    );
    buttons.forEach((button, at) => {
      button.setAttribute("aria-selected", String(at === shown));
      button.tabIndex = at === shown ? 0 : -1;
    });
    panel.setAttribute("aria-labelledby", buttons[shown].id);
    fill(panel, tabs[shown].render());
  }
  const bar = h("div", { role: "tablist", "aria-label": label }, buttons);
  return control(h("div", { class: "tabs" }, bar, panel), value, show);
}

/**
 * @param {Child} text
 * @param {Tone} [tone]
 */
export function badge(text, tone) {
  return h("span", { class: `badge ${tone ?? ""}` }, text);
}

/**
 * A bar that is filled to a share from 0 to 1.
 * @param {string} label
 * @param {number} share
 * @param {Tone} [tone]
 */
export function meter(label, share, tone = "accent") {
  const percent = 100 * clamp(share, 0, 1);
  const attributes = { role: "meter", "aria-label": label, "aria-valuenow": Math.round(percent) };
  const bar = h("span", { style: { width: `${percent}%` } });
  return h("span", { class: `meter ${tone}`, ...attributes }, bar);
}

/**
 * The pack values that are overridden, if any are.
 * @param {string[]} set
 * @param {() => void} onClear
 */
export function overrides(set, onClear) {
  const lines = set.map((it) => h("code", {}, it));
  const clear = button("Clear", onClear, { kind: "quiet", title: "Clear the overrides" });
  return set.length > 0 && h("div", { class: "overrides" }, h("div", {}, lines), clear);
}
