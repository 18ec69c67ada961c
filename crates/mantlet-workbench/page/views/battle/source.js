// Which fight: a scenario with its seed, or a recording.

import { call } from "../../lib/api.js";
import { button, numberField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { choices } from "../../lib/pack.js";
import { overrides } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";

/** @import { Source } from "./types.js" */
/** @typedef {{scenario: string, seed: number, set: string[], recording: string}} State */

/** Tells a recording from a scenario among the choices. No name in a pack has a space. */
const RECORDED = "recording ";

/**
 * @param {State} state
 * @returns {Source}
 */
export function sourceOf({ scenario, seed, set, recording }) {
  return recording ? { recording } : { scenario, seed, set };
}

/**
 * @param {State} state
 * @param {() => void} onChange
 * @param {(error: unknown) => void} onError
 */
export function sourceControls(state, onChange, onError) {
  /** @type {string[]} */
  let recordings = [];
  const chosen = () => (state.recording ? RECORDED + state.recording : state.scenario);
  const change = (/** @type {Partial<State>} */ changes) => {
    Object.assign(state, changes);
    show();
    onChange();
  };
  const which = picker({
    label: "Scenario or recording",
    options: () => [
      ...choices("scenario"),
      ...[...new Set([...recordings, state.recording])]
        .filter(Boolean)
        .map((name) => ({ value: RECORDED + name, label: name, group: "recording" })),
    ],
    value: chosen(),
    onChange: (it) =>
      change(
        it.startsWith(RECORDED)
          ? { recording: it.slice(RECORDED.length) }
          : { scenario: it, recording: "", set: [] },
      ),
  });
  const list = async () => {
    ({ recordings } = await call("recordings"));
  };
  which.addEventListener("focusin", () => list().catch(onError));
  list().catch(onError);

  const seed = numberField({
    label: "Seed",
    value: state.seed,
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    onChange: (it) => change({ seed: it ?? 1 }),
  });
  const seeds = h(
    "div",
    { class: "seed" },
    seed,
    button("Next", () => change({ seed: state.seed + 1 }), { title: "Next seed" }),
  );
  const overridden = h("div");

  /**
   * Turns to a recording that the server is asked to keep.
   * @param {string} path
   * @param {unknown} body
   */
  const keep = (path, body) => call(path, body).then(change, onError);
  const upload = (/** @type {File | undefined} */ file) =>
    file && keep(`recordings/${encodeURIComponent(file.name)}`, file);
  const file = h("input", { type: "file", accept: ".mrec", hidden: true });
  file.addEventListener("change", async () => {
    await upload(file.files?.[0]);
    file.value = "";
  });

  function show() {
    which.set(chosen());
    seed.set(state.seed);
    seeds.hidden = state.recording !== "";
    overridden.hidden = seeds.hidden || state.set.length === 0;
    fill(
      overridden,
      overrides(state.set, () => change({ set: [] })),
    );
  }
  show();
  return {
    controls: [which, seeds, overridden, button("Open a recording…", () => file.click()), file],
    keep,
    upload,
  };
}
