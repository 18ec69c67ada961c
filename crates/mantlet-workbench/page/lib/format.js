// Numbers and names as people read them.

/**
 * With a true minus sign, and a dash for none.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function number(value, decimals = 0) {
  if (value === null || value === undefined || !Number.isFinite(value)) return "–";
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const text = Math.abs(value).toLocaleString("en-US", digits);
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/**
 * Such as "75 mm", "30°" or "50%".
 * @param {number | null | undefined} value
 * @param {string} unit
 * @param {number} [decimals]
 */
export function quantity(value, unit, decimals = 0) {
  const text = number(value, decimals);
  return text === "–" ? text : `${text}${/^[%°]/.test(unit) ? "" : "\u00a0"}${unit}`;
}

/**
 * A share from 0 to 1. What is possible never reads as 0%, nor what is unsure as 100%.
 * @param {number | null | undefined} share
 * @param {number} [decimals]
 */
export function percent(share, decimals = 0) {
  if (share === null || share === undefined) return "–";
  const [value, least] = [100 * share, 10 ** -decimals];
  if (value > 1e-9 && value < least / 2) return `<${quantity(least, "%", decimals)}`;
  if (value < 100 - 1e-9 && value >= 100 - least / 2) return `>${quantity(100 - least, "%", decimals)}`;
  return quantity(value, "%", decimals);
}

/**
 * With a capital first letter.
 * @param {string} text
 */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name as a heading, such as "Divided attention". */
export function title(/** @type {string} */ name) {
  return capital(name.replaceAll("-", " "));
}
