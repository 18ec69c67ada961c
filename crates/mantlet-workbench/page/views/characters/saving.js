// The unsaved changes, and the buttons that save them.

import { ask } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { download, fill, h } from "../../lib/dom.js";
import { number, title } from "../../lib/format.js";
import { definitions } from "../../lib/pack.js";
import { failure } from "../../lib/states.js";

/** @import { Draft } from "./draft.js" */
/** @import { Desk, Part } from "./index.js" */

/**
 * @param {Desk} desk
 * @returns {Part}
 */
export function saving({ draft }) {
  const news = h("div", { class: "news", role: "status" });
  let isBusy = false;

  /** Shows what `work` has to say, or why it was refused. */
  async function run(/** @type {() => Promise<string>} */ work) {
    if (isBusy) return;
    isBusy = true;
    element.ariaBusy = "true";
    fill(news, await work().then((text) => h("p", { class: "good" }, text), failure));
    isBusy = false;
    element.ariaBusy = "false";
  }
  const write = (/** @type {boolean} */ asCopy) => () =>
    run(async () => {
      const builtIn = definitions("character").filter((it) => it.built_in);
      const { file, name } = await draft.save(asCopy);
      const replaces = builtIn.some((it) => it.name === name);
      return `Saved in ${file}.${replaces ? ` It takes the place of the built-in ${name}.` : ""}`;
    });
  const printable = async () => {
    const { report, html } = await ask("character show", { who: draft.who }, { with: ["html"] });
    download(`${report.name}.html`, html ?? "");
    return "Open the download to print it.";
  };
  draft.addEventListener("change", () => {
    if (draft.isDirty || draft.report === null) fill(news);
  });

  const save = button("Save", write(false), { kind: "primary" });
  const copy = button("Save a copy", write(true));
  const discard = button(
    "Discard",
    () =>
      run(async () => {
        draft.discard();
        return "The changes are discarded.";
      }),
    { kind: "quiet" },
  );
  const print = button("Print", () => run(printable), { kind: "quiet" });
  const [summary, list] = [h("summary"), h("ul")];
  const pending = h("details", {}, summary, list);
  const place = h("p", { class: "note" });
  const outdated = h(
    "div",
    { class: "outdated", role: "alert" },
    h("p", {}, "The file has changed on disk. The sheet shows it as it is now, with your changes on top."),
    button("Keep my changes on top", () => draft.edit({ revision: draft.report?.revision })),
  );

  function update() {
    const { who, report, isDirty } = draft;
    const isBuiltIn = report !== null && report.file === null;
    save.hidden = isBuiltIn;
    save.disabled = !isDirty;
    copy.hidden = who === "" || report === null;
    copy.classList.toggle("primary", isBuiltIn);
    discard.hidden = !isDirty;
    print.hidden = isDirty || copy.hidden;
    outdated.hidden = !draft.isOutdated;
    const all = changes(draft);
    pending.hidden = all.length === 0;
    fill(summary, all.length === 1 ? "1 unsaved change" : `${all.length} unsaved changes`);
    const undo = (/** @type {[string, () => void]} */ [text, work]) => {
      const onClick = () => {
        work();
        summary.focus();
      };
      return h("li", {}, text, button("×", onClick, { kind: "quiet", title: `Take back ${text}` }));
    };
    fill(list, all.map(undo));
    const file = who || draft.fields.name ? report?.file : "It needs a name to be saved.";
    fill(place, isBuiltIn ? "Built in. Changes go to a copy in your pack." : file);
  }

  const buttons = h("div", { class: "row" }, save, copy, discard, print);
  const element = h("div", { class: "saving" }, outdated, news, pending, buttons, place);
  return Object.assign(element, { update });
}

/**
 * Each change in words, and the way to take it back.
 * @param {Draft} draft
 * @returns {[string, () => void][]}
 */
function changes(draft) {
  const { edits } = draft;
  /** @type {[string, () => void][]} */
  const all = [];
  for (const key of /** @type {const} */ (["name", "description", "morals"])) {
    if (edits[key] !== undefined) all.push([title(key), () => draft.edit({ [key]: undefined })]);
  }
  for (const [name, level] of Object.entries(edits.set ?? {})) {
    all.push([`${title(name)} ${number(level)}`, () => draft.setLevel(name)]);
  }
  for (const key of /** @type {const} */ (["talent", "trait", "drop"])) {
    for (const name of edits[key] ?? []) {
      const others = () => edits[key]?.filter((it) => it !== name);
      all.push([`${title(key)} ${name}`, () => draft.edit({ [key]: others() })]);
    }
  }
  return all;
}
