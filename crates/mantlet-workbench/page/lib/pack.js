// The packs in force, kept in step with the server.

/**
 * @typedef {object} Definition
 * @property {string} kind Such as "shell", "tank" or "scenario".
 * @property {string} name
 * @property {string | null} description
 * @property {string | null} extends
 * @property {string} file
 * @property {boolean} built_in
 */

const RETRY_MS = 1000;

/** `definitions` are those of the last sound packs, and `errors` what is wrong with the files now. */
export const pack = {
  version: 0,
  path: "",
  folder: "",
  exists: false,
  /** @type {import("./api.js").Diagnostic[]} */
  errors: [],
  /** @type {Definition[]} */
  definitions: [],
  isConnected: false,
};

/** Sends "status" on any news, and "reload" when sound packs have been loaded anew. */
export const packEvents = new EventTarget();

/**
 * The definitions of these kinds.
 * @param {...string} kinds
 */
export function definitions(...kinds) {
  return kinds.flatMap((kind) => pack.definitions.filter((it) => it.kind === kind));
}

/**
 * The same as the options of a picker, with the user's own first.
 * @param {...string} kinds
 * @returns {import("./controls.js").Option[]}
 */
export function choices(...kinds) {
  const all = definitions(...kinds).sort((a, b) => Number(a.built_in) - Number(b.built_in));
  return all.map(({ kind, name, description, built_in }) => ({
    value: name,
    hint: description ?? undefined,
    group: built_in ? kind.replace("_", " ") : "your pack",
  }));
}

/**
 * Follows the server from now on.
 * @returns {Promise<void>} Settles with the first news.
 */
export function connect() {
  const socket = new WebSocket(`ws://${location.host}/api/pack/watch`);
  socket.addEventListener("close", () => {
    pack.isConnected = false;
    packEvents.dispatchEvent(new Event("status"));
    setTimeout(connect, RETRY_MS);
  });
  socket.addEventListener("message", ({ data }) => {
    Object.assign(pack, JSON.parse(data), { isConnected: true });
    packEvents.dispatchEvent(new Event("status"));
    if (pack.errors.length === 0) packEvents.dispatchEvent(new Event("reload"));
  });
  return new Promise((resolve) => {
    packEvents.addEventListener("status", () => resolve(), { once: true });
  });
}
