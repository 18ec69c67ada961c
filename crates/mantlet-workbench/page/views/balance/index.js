// The Balance view: many fights on the server's threads, and what they add up to.

import { link } from "../../lib/address.js";
import { cancelJob, followJob } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { number, percent, quantity } from "../../lib/format.js";
import { pack } from "../../lib/pack.js";
import { card, stats, workspace } from "../../lib/parts.js";
import { empty, failure, loading } from "../../lib/states.js";
import { form } from "./form.js";
import { find, start, started, statusOf } from "./jobs.js";
import { requestOf, USUAL } from "./question.js";
import { report } from "./report.js";

/** @import { Started } from "./jobs.js" */

/** @type {[string, Partial<typeof USUAL>][]} */
const EXAMPLES = [
  ["Is the tank duel fair?", { runs: 400 }],
  ["Which tank beats which?", { question: "matrix" }],
  [
    "What is a faster gun worth?",
    { question: "sweep", scenario: "air-raid", vary: [["flak-tank.gun.reload", "2 s", "6 s"]], runs: 60 },
  ],
];

/** @param {import("../../main.js").View} view */
export function mount(view) {
  const state = view.state(USUAL);
  const [stale, result] = [h("div", { class: "stale row", hidden: true }), h("div", { class: "stack" })];
  /** @type {Started | undefined} The job whose answer is on show. */
  let answered;
  let following = new AbortController();

  function begin() {
    state.asked = true;
    follow(() => start(requestOf(state)));
    result.scrollIntoView({ block: "nearest" });
  }

  function showStale() {
    stale.hidden = !answered || answered.version === pack.version;
  }

  /** @param {() => Promise<Started | undefined>} getJob */
  async function follow(getJob) {
    following.abort();
    following = new AbortController();
    const signal = AbortSignal.any([following.signal, view.signal]);
    answered = undefined;
    showStale();
    fill(result, loading("Starting"));
    try {
      const job = await getJob();
      signal.throwIfAborted();
      view.command(job?.command ?? "");
      if (!job) return void fill(result, welcome());
      const watcher = progress(() => cancelJob(job.id));
      const onProgress = (/** @type {import("../../lib/api.js").JobStatus} */ status) => {
        if (status.running && !watcher.element.isConnected) fill(result, watcher.element);
        watcher.show(status.progress);
      };
      const answer = await followJob(job.id, onProgress, signal);
      fill(result, report(answer, JSON.parse(job.key).fields.set));
      answered = job;
      showStale();
    } catch (error) {
      if (!signal.aborted) fill(result, failure(error));
    }
  }

  const side = form(state, view, begin);
  fill(stale, "The pack has changed since these fights.", button("Start again", begin));
  view.onReload(showStale);
  follow(async () => {
    if (state.asked) return (await find(requestOf(state))) ?? start(requestOf(state));
    // A job that still runs stays within reach of its Cancel button.
    const [last] = started();
    return (await statusOf(last))?.running ? last : undefined;
  });
  return workspace({ side, main: [stale, result] });
}

function welcome() {
  const examples = EXAMPLES.map(([text, state]) =>
    h("a", { class: "button", href: link("balance", { ...state, asked: true }) }, text),
  );
  const help = "Choose a question and press Start. The fights go on while you use the other views.";
  return empty("No fights played yet", help, h("div", { class: "row examples" }, examples));
}

/** @param {() => Promise<unknown>} onCancel */
function progress(onCancel) {
  const [bar, figures] = [h("progress", { "aria-label": "Fights played" }), h("div")];
  const cancel = button("Cancel", () => {
    fill(cancel, "Finishing").disabled = true;
    // If the server is gone, following the job tells of that.
    onCancel().catch(() => {});
  });
  const note = "Cancel keeps the fights that are finished.";
  /** @type {{at: number, played: number} | undefined} */
  let first;

  function show(/** @type {{played: number, planned: number}} */ { played, planned }) {
    first ??= { at: performance.now(), played };
    const pace = (1000 * (played - first.played)) / (performance.now() - first.at) || null;
    const left = pace && (planned - played) / pace;
    if (planned > 0) Object.assign(bar, { max: planned, value: played });
    const tiles = [
      { label: "Played", value: number(played), note: planned > 0 && `of ${number(planned)}` },
      { label: "Done", value: percent(played / planned || 0) },
      { label: "Fights a second", value: number(pace) },
      { label: "Time left", value: left && left > 90 ? quantity(left / 60, "min") : quantity(left, "s") },
    ];
    fill(figures, stats(tiles));
  }

  return { element: card({ title: "Playing", note, actions: cancel }, bar, figures), show };
}
