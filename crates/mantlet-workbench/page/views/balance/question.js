// What is asked: the view's state, and the request that it stands for.

/** A run has `runs` fights; a matrix has them for each pair, and a sweep for each point. */
export const USUAL = {
  question: "balance",
  scenario: "tank-duel",
  units: "tanks",
  /** The scenario of a matrix, if not the usual duel. */
  arena: "",
  /** For a sweep: each a key, and the two ends of its range. */
  vary: /** @type {string[][]} */ ([]),
  steps: /** @type {number | null} */ (null),
  runs: /** @type {number | null} */ (null),
  seed: 1,
  /** Overrides, one a line. */
  set: "",
  /** Whether the answer is on show, so that a link brings it back. */
  asked: false,
};

/** @typedef {typeof USUAL} State */
/** @typedef {{question: string, fields: Record<string, unknown>}} Request */

/**
 * @param {State} state
 * @returns {Request}
 */
export function requestOf({ question, scenario, units, arena, vary, steps, runs, seed, set }) {
  const overrides = set.split("\n").map((it) => it.trim());
  const series = { runs, seed, set: overrides.filter(Boolean) };
  if (question === "matrix") {
    const names = units.split(",").map((it) => it.trim());
    return { question, fields: { units: names.filter(Boolean), in: arena || null, ...series } };
  }
  if (question === "sweep") {
    const spans = vary.filter(([key]) => key).map(([key, from, to]) => `${key}=${from}..${to}`);
    return { question, fields: { scenario, vary: spans, steps, ...series } };
  }
  return { question: "balance", fields: { scenario, ...series } };
}
