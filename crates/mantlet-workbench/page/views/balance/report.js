// A report as the lab has laid it out and drawn it, with a link wherever there is more to see.

import { link } from "../../lib/address.js";
import { h } from "../../lib/dom.js";
import { capital, percent, quantity } from "../../lib/format.js";
import { card, table } from "../../lib/parts.js";

/** @typedef {{value: number, low: number, high: number}} Rate */
/** @typedef {{title: string, header: string[], names: number, rows: string[][]}} Table */
/** @typedef {{title: string, columns: string[], rows: [string, (Rate | null)[]][]}} Heat */
/** @typedef {{title: string, setup: string, findings: string[], method: string, blocks: {chart?: string, table?: Table, heat?: Heat}[]}} Layout */
/** @typedef {{kind: string, seed: number, winner: string | null, duration_s: number, health_left: number}} Telling */

/**
 * @param {import("../../lib/api.js").Answer} answer
 * @param {string[]} set The overrides that it was asked with.
 */
export function report({ report, layout, charts = [] }, set) {
  const { title, setup, findings, method, blocks } = /** @type {Layout} */ (layout);
  const titles = blocks.flatMap((block) => block.chart ?? []);
  const closer = closerLook(report, set);
  const parts = blocks.map((block) => {
    if (block.heat) return heat(block.heat, closer);
    // The fights to watch have a better place at the top.
    const isShown = block.table?.rows.length && !block.table.header.includes("command");
    return block.table && isShown ? figures(block.table, report.points ? closer : undefined) : null;
  });
  const list = h(
    "ul",
    { class: "findings" },
    findings.map((it) => h("li", {}, it)),
  );
  return [
    card({ title, note: setup }, list),
    report.fights?.length > 0 && fights(report, set),
    charts.map((drawing, at) => chart(titles[at], drawing)),
    h("div", { class: "blocks" }, parts),
    h("p", { class: "note" }, method),
  ];
}

/**
 * Gives the address of a run of one pair of a matrix, or of one point of a sweep.
 * @param {any} report
 * @param {string[]} set
 * @returns {(row: number, column: number, columns: number) => string}
 */
function closerLook({ scenario, seed, runs, teams, keys, units, points }, set) {
  return (row, column, columns) => {
    const point = points?.[row * columns + column];
    const side = (/** @type {number} */ at, /** @type {number} */ team) =>
      `scenario."${scenario}".teams."${teams[team]}".units=${units[at].unit}`.replace(/"([^".]*)"/g, "$1");
    const value = (/** @type {string} */ key, /** @type {number} */ at) =>
      `${key}=${point.values[at]} ${units[at]}`.trim();
    const more = point ? keys.map(value) : [row, column].map(side);
    return link("balance", {
      scenario,
      runs: runs || undefined,
      seed,
      set: [...set, ...more].join("\n"),
      asked: true,
    });
  };
}

/**
 * @param {{scenario: string, fights: Telling[]}} report
 * @param {string[]} set
 */
function fights({ scenario, fights }, set) {
  const tile = (/** @type {Telling} */ { kind, seed, winner, duration_s, health_left }) =>
    h(
      "a",
      { href: link("battle", { scenario, seed, set: set.length > 0 ? set : undefined }) },
      h("strong", {}, capital(kind)),
      h("span", {}, winner === null ? "A draw" : `${winner} wins`, ` in ${quantity(duration_s, "s")}`),
      winner !== null && h("span", {}, `${percent(health_left)} left`),
    );
  const heading = { title: "Fights to watch", note: "Each opens in the Battle view." };
  return card(heading, h("div", { class: "fights" }, fights.map(tile)));
}

/**
 * As an image, in which nothing can run.
 * @param {string} title
 * @param {string} drawing
 */
function chart(title, drawing) {
  const src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  return h("figure", { class: "card", tabindex: 0 }, h("img", { src, alt: title }));
}

/**
 * @param {Table} _
 * @param {ReturnType<typeof closerLook>} [closer]
 */
function figures({ title, header, names, rows }, closer) {
  const columns = header.map((name, column) => ({
    title: name,
    numeric: column >= names,
    cell: (/** @type {string[]} */ row, /** @type {number} */ at) =>
      closer && column === 0 ? h("a", { href: closer(at, 0, 1) }, row[0]) : row[column],
  }));
  return card(
    { title, note: closer && "Click a value for its run, and fights to watch." },
    table(title, columns, rows),
  );
}

/**
 * @param {Heat} _
 * @param {ReturnType<typeof closerLook>} closer
 */
function heat({ title, columns, rows }, closer) {
  const cell = (/** @type {Rate | null} */ rate, /** @type {number} */ row, /** @type {number} */ column) => {
    if (!rate) return h("td");
    const { value, low, high } = rate;
    const hue = low > 0.5 ? "var(--series-1)" : high < 0.5 ? "var(--series-6)" : "var(--raised)";
    const style = { "--hue": hue, "--strength": `${12 + 90 * Math.abs(value - 0.5)}%` };
    const interval = h("small", {}, `${Math.round(100 * low)}–${Math.round(100 * high)}`);
    return h(
      "td",
      {},
      h("a", { href: closer(row, column, columns.length), style }, percent(value), interval),
    );
  };
  const head = h(
    "tr",
    {},
    h("td"),
    columns.map((name) => h("th", { scope: "col" }, h("span", {}, name))),
  );
  const body = rows.map(([name, rates], row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      rates.map((rate, column) => cell(rate, row, column)),
    ),
  );
  const grid = h(
    "table",
    { "aria-label": title, class: columns.length > 7 && "dense" },
    h("thead", {}, head),
    h("tbody", {}, body),
  );
  const note =
    "Blue is above 50%, orange below, and gray within noise. Click a cell for its run, and fights to watch.";
  const element = card({ title, note }, h("div", { class: "heat" }, grid));
  element.classList.toggle("wide", columns.length > 4);
  return element;
}
