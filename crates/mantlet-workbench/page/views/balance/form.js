// The controls of a run, a matrix and a sweep.

import { call } from "../../lib/api.js";
import { button, numberField, segmented, textField } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { choices } from "../../lib/pack.js";
import { group } from "../../lib/parts.js";
import { picker } from "../../lib/picker.js";
import { failure } from "../../lib/states.js";

/** @import { State } from "./question.js" */

const QUESTIONS = [
  { value: "balance", label: "Run", hint: "Who wins, how soon, and by what?", runs: "Fights" },
  { value: "matrix", label: "Matrix", hint: "Which units beat which?", runs: "Fights a pair" },
  {
    value: "sweep",
    label: "Sweep",
    hint: "How does one value, or two, move the win rate?",
    runs: "Fights a point",
  },
];

/**
 * @param {State} state
 * @param {import("../../main.js").View} view
 * @param {() => void} onStart
 */
export function form(state, view, onStart) {
  const [own, counts] = [h("div", { class: "stack" }), h("div", { class: "pair" })];
  const spans = h("div", { class: "stack" });
  /** @type {{key: string, unit: string, value: number}[]} */
  let variables = [];

  const change = (/** @type {Partial<State>} */ changes) => Object.assign(state, changes, { asked: false });
  const isSpan = (/** @type {unknown} */ it) => Array.isArray(it) && it.length === 3;
  if (!state.vary.every(isSpan)) state.vary = [];
  if (!QUESTIONS.some((it) => it.value === state.question)) state.question = "balance";

  /** A value's range starts as half to one and a half times what the pack has. */
  function spanOf(/** @type {string} */ key) {
    const { value = 0, unit = "" } = variables.find((it) => it.key === key) ?? {};
    const ends = value === 0 ? [0, 1] : [0.5 * value, 1.5 * value];
    return [key, ...ends.map((it) => `${Number(it.toPrecision(3))} ${unit}`.trim())];
  }

  function showSpans() {
    const row = (/** @type {string[]} */ span, /** @type {number} */ at) => {
      const second = at > 0 ? "Second " : "";
      const end = (/** @type {string} */ label, /** @type {number} */ index) =>
        textField({
          label: second ? second + label.toLowerCase() : label,
          value: span[index],
          onChange: (text) => change({ vary: state.vary.with(at, state.vary[at].with(index, text)) }),
        });
      const key = picker({
        label: second ? "Second value" : "Value",
        options: () =>
          variables.map(({ key, unit, value }) => ({
            value: key,
            hint: `${value} ${unit}`,
            group: key.split(".", 2).join(" "),
          })),
        value: span[0],
        onChange(key) {
          change({ vary: state.vary.with(at, spanOf(key)) });
          showSpans();
          spans.querySelectorAll("input")[3 * at + 1].focus();
        },
      });
      return [key, h("div", { class: "pair" }, end("From", 1), end("To", 2))];
    };
    const isGrid = state.vary.length > 1;
    const other = button(isGrid ? "Remove the second value" : "Add a second value", () => {
      change({ vary: isGrid ? state.vary.slice(0, 1) : [...state.vary, ["", "", ""]] });
      showSpans();
      spans.querySelectorAll("input")[isGrid ? 0 : 3]?.focus();
    });
    fill(spans, state.vary.map(row), other);
  }

  async function loadSpans(isNew = false) {
    if (state.question !== "sweep") return;
    try {
      ({ variables } = await call(`variables/${encodeURIComponent(state.scenario)}`));
      const first = variables.find((it) => it.key.endsWith(".reload")) ?? variables[0];
      const fits = state.vary.every(([key]) => !isNew || variables.some((it) => it.key === key));
      if (state.vary.length === 0 || !fits) state.vary = [spanOf(first?.key ?? "")];
      showSpans();
    } catch (error) {
      fill(spans, failure(error));
    }
  }

  function show() {
    const { question } = state;
    const { hint, runs } = QUESTIONS.find((it) => it.value === question) ?? QUESTIONS[0];
    const count = (/** @type {string} */ label, /** @type {"runs" | "steps"} */ key, min = 1) =>
      numberField({
        label,
        value: state[key],
        min,
        placeholder: "default",
        onChange: (it) => change({ [key]: it }),
      });
    const scenario = picker({
      label: "Scenario",
      options: () => choices("scenario"),
      value: state.scenario,
      onChange(scenario) {
        change({ scenario });
        loadSpans(true);
      },
    });
    const matrix = [
      textField({ label: "Units", value: state.units, onChange: (units) => change({ units }) }),
      h("p", { class: "note" }, "Names with commas between, or a kind: tanks, airships, people."),
      picker({
        label: "Scenario",
        options: () => [{ value: "", label: "The first duel of their kind" }, ...choices("scenario")],
        value: state.arena,
        onChange: (arena) => change({ arena }),
      }),
    ];
    fill(
      own,
      h("p", { class: "note" }, hint),
      question === "matrix" ? matrix : scenario,
      question === "sweep" && spans,
    );
    fill(
      counts,
      count(runs, "runs"),
      numberField({ label: "Seed", value: state.seed, min: 0, onChange: (it) => change({ seed: it ?? 1 }) }),
      question === "sweep" && count("Steps", "steps", 2),
    );
    loadSpans();
  }

  const which = segmented({
    label: "Question",
    options: QUESTIONS,
    value: state.question,
    onChange(question) {
      change({ question, runs: null });
      show();
    },
  });
  const overrides = textField({
    label: "Overrides, one a line",
    value: state.set,
    rows: 2,
    placeholder: "medium.gun.reload=4s",
    onChange: (set) => change({ set }),
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onStart();
  };
  show();
  view.onReload(loadSpans);
  const start = h("button", { class: "button primary" }, "Start");
  return h(
    "form",
    { onsubmit },
    group("Ask", which, own),
    group("Play", counts, overrides),
    h("div", { class: "start" }, start),
  );
}
