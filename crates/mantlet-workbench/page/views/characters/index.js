// Characters: build and edit a sheet, pick its morals, roll its checks, and write traits.

import { ask } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { latest } from "../../lib/latest.js";
import { tabs, workspace } from "../../lib/parts.js";
import { failure, loading } from "../../lib/states.js";
import { checks } from "./checks.js";
import { Draft } from "./draft.js";
import { library } from "./library.js";
import { morals } from "./morals.js";
import { sheet } from "./sheet.js";
import { side } from "./side.js";

/** @import { Rules, Trait } from "./reports.js" */
/** @typedef {typeof DEFAULTS} State */
/**
 * What the parts of this view share.
 * @typedef {object} Desk
 * @property {State} state
 * @property {Draft} draft
 * @property {Rules} rules
 * @property {Trait[]} traits Those of the packs and the library.
 * @property {unknown} traitsError Why they could not be listed.
 * @property {AbortSignal} signal
 * @property {(tab: string, command: string) => void} command Shows it, if that tab is in front.
 * @property {() => Promise<void>} reload Reads the rules and the traits anew.
 */
/** @typedef {HTMLElement & {update(): void}} Part */

const DEFAULTS = {
  who: "",
  /** @type {Record<string, import("./draft.js").Edits>} */
  drafts: {},
  tab: "sheet",
  check: "sword",
  modifier: 0,
  difficulty: /** @type {number | null} */ (null),
  against: "",
  opposing: "",
  seed: /** @type {number | null} */ (null),
  trait: "",
  category: "",
  story: "",
  /** @type {string[]} */
  effects: ["=", "="],
};

/** @param {import("../../main.js").View} view */
export async function mount(view) {
  const state = view.state(DEFAULTS);
  const draft = new Draft(state);
  /** @type {Desk} */
  const desk = {
    state,
    draft,
    ...(await lists()),
    signal: view.signal,
    command: (tab, command) => tab === state.tab && view.command(command),
    reload: latest(async () => {
      Object.assign(desk, await lists().catch((traitsError) => ({ traitsError })));
      await draft.refresh();
    }),
  };
  view.onReload(desk.reload);

  const controls = side(desk);
  const parts = { sheet: sheet(desk), morals: morals(desk), checks: checks(desk), traits: library(desk) };
  const front = () => Object.entries(parts).find(([name]) => name === state.tab)?.[1] ?? parts.sheet;
  const status = h("div", { class: "stack" });

  function update() {
    const isOwn = front() === parts.traits;
    const isReady = isOwn || draft.report !== null;
    fill(status, draft.error ? failure(draft.error) : !isReady && loading()).hidden = isReady && !draft.error;
    front().hidden = !isReady;
    if (isReady) front().update();
    if (front() === parts.sheet || front() === parts.morals) view.command(draft.error ? "" : draft.command);
  }

  const main = tabs({
    label: "Character",
    value: state.tab,
    tabs: Object.entries(parts).map(([value, part]) => ({
      value,
      label: { sheet: "Sheet", morals: "Morals", checks: "Checks" }[value] ?? "Write a trait",
      render: () => [status, part],
    })),
    onChange(tab) {
      state.tab = tab;
      update();
    },
  });
  draft.addEventListener("change", () => {
    main.ariaBusy = "true";
    controls.update();
    if (draft.report === null) update();
  });
  draft.addEventListener("answer", () => {
    main.ariaBusy = "false";
    controls.update();
    update();
  });
  draft.refresh();
  return workspace({ side: controls, main });
}

/** A library that cannot be read must not keep the sheet from opening. */
async function lists() {
  const traits = ask("trait list").then(
    ({ report }) => ({ traits: /** @type {Trait[]} */ (report.traits), traitsError: null }),
    (traitsError) => ({ traits: [], traitsError }),
  );
  return { rules: /** @type {Rules} */ ((await ask("character rules")).report), ...(await traits) };
}
