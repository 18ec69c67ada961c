// What stands in for a result: nothing yet, not yet, or an error.

import { Refusal } from "./api.js";
import { fill, h, refill } from "./dom.js";
import { capital } from "./format.js";
import { latest } from "./latest.js";

/** @import { Child } from "./dom.js" */

const MOST_ERRORS = 20;

/**
 * Says what would be here, and how to get it.
 * @param {string} title
 * @param {...Child} help
 */
export function empty(title, ...help) {
  return h(
    "div",
    { class: "empty" },
    h("strong", {}, title),
    help.map((it) => h("div", {}, it)),
  );
}

/** @param {string} [text] */
export function loading(text = "Working") {
  return h("div", { class: "empty loading", role: "status" }, h("span", { class: "spinner" }), text);
}

/**
 * Shows a refusal. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function failure(error) {
  if (!(error instanceof Refusal)) throw error;
  return h("div", { class: "failure", role: "alert" }, diagnostics(error.errors));
}

/**
 * Each mistake with its place, its line and its fix.
 * @param {import("./api.js").Diagnostic[]} errors
 */
export function diagnostics(errors) {
  const items = errors
    .slice(0, MOST_ERRORS)
    .map(({ message, fix, file, line, column, text }) =>
      h(
        "li",
        {},
        h("strong", {}, sentence(message)),
        fix && h("span", {}, sentence(fix)),
        file && h("pre", {}, h("span", {}, `${file}:${line}:${column}`), text),
      ),
    );
  const more = errors.length - items.length;
  return h("ul", { class: "diagnostics" }, items, more > 0 && h("li", {}, `And ${more} more.`));
}

/**
 * A message as a sentence, with what stands in backticks as code.
 * @param {string} text
 */
export function sentence(text) {
  const ended = /[.?]$/.test(text) ? text : `${text}.`;
  return capital(ended)
    .split("`")
    .map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/**
 * A place that shows what `render` gives. Call its `refresh` whenever that may have changed. The
 * old result stays until the new one is there, and a refusal takes its place.
 * @param {() => Promise<Child>} render
 * @param {AbortSignal} signal After it, nothing more is rendered.
 * @param {() => void} [onFailure] Called when a refusal is shown.
 * @returns {HTMLElement & {refresh(): Promise<void>}}
 */
export function region(render, signal, onFailure) {
  const element = h("div", { class: "region" }, loading());
  const refresh = latest(async (isStale) => {
    if (signal.aborted) return;
    element.setAttribute("aria-busy", "true");
    try {
      refill(element, await render());
    } catch (error) {
      if (!signal.aborted && !isStale()) {
        fill(element, failure(error));
        onFailure?.();
      }
    }
    element.setAttribute("aria-busy", String(isStale()));
  });
  return Object.assign(element, { refresh });
}
