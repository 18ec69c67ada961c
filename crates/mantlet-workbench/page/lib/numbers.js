// Arithmetic that all views need.

/**
 * @param {number} value
 * @param {number} min It wins if it is above `max`.
 * @param {number} max
 */
export function clamp(value, min, max) {
  return Math.max(min, Math.min(max, value));
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function round(value, decimals) {
  return Number(value.toFixed(decimals));
}

/** The first of 1, 2, 5, 10, 20 and so on that is at least `least`. */
export function stepAbove(/** @type {number} */ least) {
  return steps(least).find((it) => it >= least) ?? least;
}

/** The last of those that is no more than `most`. */
export function stepBelow(/** @type {number} */ most) {
  return steps(most).findLast((it) => it <= most) ?? most;
}

function steps(/** @type {number} */ near) {
  return [1, 2, 5, 10].map((it) => it * 10 ** Math.floor(Math.log10(near)));
}
