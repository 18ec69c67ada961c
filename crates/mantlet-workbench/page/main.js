// The shell: navigation, the pack's state, and the command of the view in front.

import { addressState, current, link } from "./lib/address.js";
import { OFFLINE, Refusal } from "./lib/api.js";
import { button } from "./lib/controls.js";
import { fill, h } from "./lib/dom.js";
import { capital } from "./lib/format.js";
import { connect, pack, packEvents } from "./lib/pack.js";
import { diagnostics, failure, loading } from "./lib/states.js";

/**
 * What the shell gives to a view's `mount(view)`, which returns the view's element.
 * @typedef {object} View
 * @property {AbortSignal} signal Ends when the view is left.
 * @property {<State extends Record<string, any>>(defaults: State) => State} state
 *   Its state, which the address bar holds. Call it once.
 * @property {(command: string) => void} command Shows the command that gives the same answer.
 * @property {(listener: () => void) => void} onReload Calls it whenever the packs have changed.
 */

const VIEWS = ["armor", "airships", "arms", "characters", "battle", "balance"];

/** Each leads back to its view as that was left. */
const links = new Map(VIEWS.map((name) => [name, h("a", { href: link(name) }, capital(name))]));
const main = h("main");
const status = h("span", { class: "pack-status", role: "status" });
const banner = h("div", { class: "banner", role: "alert", hidden: true });
const command = h("code", { tabindex: 0, role: "group", "aria-label": "Command" });
const copy = button("Copy", copyCommand, { kind: "quiet", title: "Copy the command" });
let leaving = new AbortController();

async function copyCommand() {
  getSelection()?.selectAllChildren(command);
  await navigator.clipboard.writeText(command.textContent ?? "");
  fill(copy, "Copied");
  setTimeout(() => fill(copy, "Copy"), 1500);
}

function showCommand(/** @type {string} */ text) {
  fill(command, text);
  copy.disabled = text === "";
}

function showPack() {
  const isBroken = pack.errors.length > 0;
  const tone = !pack.isConnected || isBroken ? "bad" : pack.exists ? "good" : "";
  const name = !pack.exists ? "Built-in packs" : pack.path === "." ? "This folder" : pack.path;
  fill(status, h("span", { class: `dot ${tone}` }), h("span", {}, pack.isConnected ? name : "Offline"));
  status.title = pack.exists
    ? `Follows ${pack.path}, and saves there`
    : `The first save makes the folder ${pack.path}`;

  const mistakes = pack.errors.length === 1 ? "a mistake" : `${pack.errors.length} mistakes`;
  const headline = `The pack has ${mistakes}. The last sound one stays in use until you save a fix.`;
  banner.hidden = pack.isConnected && !isBroken;
  if (banner.hidden) fill(banner);
  else
    fill(banner, pack.isConnected ? [h("p", {}, headline), diagnostics(pack.errors)] : diagnostics(OFFLINE));
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

function loadStyle(/** @type {string} */ name) {
  const load = (/** @type {(event: Event) => void} */ done) => {
    const href = `views/${name}/style.css`;
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  };
  if (!styles.has(name)) styles.set(name, new Promise(load));
  return styles.get(name);
}

async function showView() {
  if (!links.has(current().view)) history.replaceState(null, "", link(VIEWS[0]));
  const name = current().view;
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const remember = (/** @type {string} */ address) => links.get(name)?.setAttribute("href", address);
  remember(location.hash);
  for (const [other, it] of links) it.ariaCurrent = other === name ? "page" : null;
  links.get(name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  document.title = `${capital(name)} · Mantlet`;
  showCommand("");
  fill(main, loading("Loading"));
  /** @type {View} */
  const view = {
    signal,
    state: (defaults) => addressState(defaults, signal, remember),
    command: (text) => signal.aborted || showCommand(text),
    onReload: (listener) => packEvents.addEventListener("reload", () => listener(), { signal }),
  };
  try {
    const [module] = await Promise.all([import(`./views/${name}/index.js`), loadStyle(name)]);
    const element = signal.aborted || (await module.mount(view));
    if (signal.aborted) return;
    main.className = `view-${name}`;
    fill(main, h("h1", { class: "unseen" }, capital(name)), element);
  } catch (error) {
    if (signal.aborted) return;
    fill(main, failure(error instanceof Refusal ? error : new Refusal([{ message: String(error) }])));
    if (!(error instanceof Refusal)) throw error;
  }
}

fill(
  document.body,
  h(
    "header",
    { class: "top" },
    h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "Mantlet"),
    h("nav", { "aria-label": "Views" }, [...links.values()]),
    status,
  ),
  banner,
  fill(main, loading("Loading")),
  h("footer", { class: "command" }, h("span", {}, "Command"), command, copy),
);
packEvents.addEventListener("status", showPack);
await connect();
addEventListener("hashchange", showView);
await showView();
