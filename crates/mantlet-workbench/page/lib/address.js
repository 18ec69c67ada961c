// The address bar holds the view and its state, as in #/armor?unit=medium&yaw=30.

/** Browsers refuse to change the address much more often than this. */
const PAUSE_MS = 200;

/**
 * The address of a view. What is not a string is written as JSON.
 * @param {string} view
 * @param {Record<string, unknown>} [state]
 */
export function link(view, state = {}) {
  const pairs = Object.entries(state).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(
    pairs.map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  return `#/${view}${query.size > 0 ? `?${query}` : ""}`;
}

/** The view that the address names, and its state. */
export function current() {
  const [, view = "", query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  return { view, query: new URLSearchParams(query) };
}

/**
 * A view's state: `defaults`, with the values of the address that have the same types. Whatever is
 * assigned to one of its keys goes to the address. Replace an array or an object; do not change it.
 * @template {Record<string, any>} State
 * @param {State} defaults
 * @param {AbortSignal} signal After it, the address is left alone.
 * @param {(address: string) => void} onChange
 * @returns {State}
 */
export function addressState(defaults, signal, onChange) {
  const { view, query } = current();
  const entries = Object.entries(defaults).map(([key, usual]) => [key, read(query.get(key), usual)]);
  const state = Object.fromEntries(entries);
  let [timer, shown] = [0, location.hash];
  const address = () => {
    const differs = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(value) !== JSON.stringify(defaults[key]);
    return link(view, Object.fromEntries(Object.entries(state).filter(differs)));
  };
  const write = () => {
    timer = 0;
    if (signal.aborted || location.hash !== shown) return;
    history.replaceState(null, "", address());
    shown = location.hash;
  };
  return new Proxy(state, {
    set(target, key, value) {
      target[key] = value;
      onChange(address());
      if (timer === 0) timer = setTimeout(write, PAUSE_MS);
      return true;
    },
  });
}

/**
 * @param {string | null} text
 * @param {unknown} usual
 */
function read(text, usual) {
  if (text === null) return usual;
  if (typeof usual === "string") return text;
  try {
    const value = JSON.parse(text);
    const isLike = typeof value === typeof usual && Array.isArray(value) === Array.isArray(usual);
    return usual === null || (isLike && value !== null) ? value : usual;
  } catch {
    return usual;
  }
}
