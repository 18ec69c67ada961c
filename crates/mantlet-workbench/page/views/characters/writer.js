// Writing a special trait, with its running sum.

import { ask, Refusal } from "../../lib/api.js";
import { binder, button, textField } from "../../lib/controls.js";
import { fill, h, newId } from "../../lib/dom.js";
import { latest } from "../../lib/latest.js";
import { card } from "../../lib/parts.js";
import { failure, sentence } from "../../lib/states.js";
import { signed } from "./reports.js";

/** @import { Desk, Part, State } from "./index.js" */
/** @typedef {Pick<State, "trait" | "category" | "story" | "effects">} Form */
/**
 * @typedef {object} Written
 * @property {{typed: string, points: number | null, problem: string | null}[]} effects
 * @property {number} sum
 * @property {string | null} objection
 * @property {(import("./reports.js").Trait & {revision: string, same: boolean}) | null} namesake
 */

const BLANK = "=";

/**
 * @param {Desk} desk
 * @returns {Part & {load(form: Form): void}}
 */
export function writer(desk) {
  const { state } = desk;
  const [list, targets] = [h("div", { class: "effects" }), h("datalist", { id: newId() })];
  const [sum, verdict] = [h("output", { "aria-label": "Sum" }), h("div", { class: "verdict stack" })];
  const news = h("div", { class: "news", role: "status" });
  /** @type {ReturnType<typeof effectRow>[]} */
  let rows = [];
  /** @type {Written["namesake"]} The one that the page shows, and so may replace. */
  let namesake = null;
  /** @type {Form | null} What was typed before another trait was loaded. */
  let before = null;

  const fields = () => ({
    name: state.trait,
    category: state.category,
    description: state.story || null,
    effect: state.effects.filter((it) => it !== BLANK),
  });

  const price = latest(async (isStale) => {
    element.ariaBusy = "true";
    const asked = fields();
    // The sum shows before the trait has a name.
    const named = { name: asked.name.trim() || "this trait", category: asked.category.trim() || "none" };
    const answer = await ask("trait new", { ...asked, ...named, dry_run: true }).catch((error) => error);
    if (isStale()) return;
    element.ariaBusy = "false";
    if (answer instanceof Error) return void fill(verdict, failure(answer));
    desk.command("traits", answer.command);
    show(answer.report);
  });

  function show(/** @type {Written} */ written) {
    const lines = written.effects.values();
    for (const [at, row] of rows.entries())
      row.show(state.effects[at] === BLANK ? undefined : lines.next().value);
    const isEmpty = written.effects.length === 0;
    const isUnread = written.effects.some((it) => it.problem);
    fill(sum, signed(written.sum)).className = isEmpty ? "" : written.objection ? "warn" : "good";
    namesake = written.namesake?.same ? null : written.namesake;
    const text = isEmpty
      ? "give it a benefit and a drawback whose points sum to zero"
      : isUnread
        ? "the sum leaves out what cannot be read"
        : (written.objection ?? "it balances");
    const where = { pack: "a pack", library: "the library", "built-in": "Mantlet" };
    const twin = namesake && `${where[namesake.source]} has another trait of this name: ${namesake.summary}`;
    fill(verdict, h("p", {}, sentence(text)), twin && h("p", { class: "warn" }, sentence(twin)));
    fill(save, namesake ? "Replace that trait" : "Save to the library");
  }

  async function add() {
    const replacing = namesake && { replace: true, revision: namesake.revision };
    try {
      if (!state.trait.trim())
        throw new Refusal([{ message: "the trait has no name yet", fix: "give it one" }]);
      const { report } = await ask("trait new", { ...fields(), ...replacing });
      fill(news, h("p", { class: "good" }, `${report.name} is in the library.`));
    } catch (error) {
      fill(news, failure(error));
    }
    await desk.reload();
  }

  function change(/** @type {Partial<Form>} */ changes) {
    Object.assign(state, changes);
    fill(news);
    price();
  }

  function showRows(focusAt = -1) {
    rows = state.effects.map((typed, at) => {
      const remove = () => {
        change({ effects: state.effects.toSpliced(at, 1) });
        showRows();
        more.focus();
      };
      const onChange = (/** @type {string} */ it) => change({ effects: state.effects.with(at, it) });
      return effectRow(String(typed), at + 1, targets.id, onChange, remove);
    });
    fill(list, rows);
    rows[focusAt]?.querySelector("input")?.focus();
  }

  const bound = binder(state, () => change({}));
  const texts = {
    trait: textField({ label: "Trait's name", ...bound("trait") }),
    category: textField({ label: "Category", placeholder: "Such as Heritage", ...bound("category") }),
    story: textField({ label: "Its story", rows: 2, ...bound("story") }),
  };

  function load(/** @type {Form} */ form) {
    const { trait, category, story, effects } = state;
    const isTyped = [trait, category, story, ...effects].some((it) => it !== "" && it !== BLANK);
    // Looking through several traits keeps what was typed before the first.
    before = form === before ? null : (before ?? (isTyped ? { trait, category, story, effects } : null));
    back.hidden = before === null;
    change(form);
    for (const key of /** @type {const} */ (["trait", "category", "story"])) texts[key].set(form[key]);
    showRows();
    texts.trait.querySelector("input")?.focus();
  }

  const more = button("Add an effect", () => {
    change({ effects: [...state.effects, BLANK] });
    showRows(state.effects.length - 1);
  });
  const save = button("Save to the library", add, { kind: "primary" });
  const clear = button("Clear", () => load({ trait: "", category: "", story: "", effects: [BLANK, BLANK] }), {
    kind: "quiet",
  });
  const back = button("Bring back what I typed", () => before && load(before), { kind: "quiet" });
  back.hidden = true;
  const element = card(
    "Your trait",
    h("div", { class: "pair" }, texts.trait, texts.category),
    texts.story,
    h("div", { class: "effect head note" }, ...["Changes", "By", "Points"].map((it) => h("span", {}, it))),
    list,
    targets,
    h("div", { class: "effect sum" }, h("div", {}, more), h("span", { class: "note" }, "Sum"), sum),
    verdict,
    news,
    h("div", { class: "row" }, save, clear, back),
  );
  showRows();

  function update() {
    const option = (/** @type {Desk["rules"]["prices"][number]} */ { target, amount, points }) =>
      h("option", { value: target, label: `${amount} is worth ${signed(points)}` });
    fill(targets, desk.rules.prices.map(option));
    price();
  }
  return Object.assign(element, { update, load });
}

/**
 * @param {string} typed Such as "strength=2".
 * @param {number} nth
 * @param {string} targets The id of their list.
 * @param {(typed: string) => void} onChange
 * @param {() => void} onRemove
 */
function effectRow(typed, nth, targets, onChange, onRemove) {
  const [start, ...rest] = typed.split("=");
  const oninput = () => onChange(`${target.value.trim()}=${amount.value.trim()}`);
  const common = { class: "input", autocomplete: "off", spellcheck: "false", oninput };
  const target = h("input", { ...common, value: start, list: targets, "aria-label": `Effect ${nth}` });
  const amount = h("input", { ...common, value: rest.join("="), "aria-label": `Amount ${nth}` });
  [target.placeholder, amount.placeholder] = nth % 2 ? ["strength", "+2"] : ["move-speed", "-20%"];
  const [points, problem] = [h("b"), h("p", { class: "note warn" })];
  const remove = button("×", onRemove, { kind: "quiet", title: `Remove effect ${nth}` });
  return Object.assign(h("div", { class: "effect" }, target, amount, points, remove, problem), {
    show(/** @type {Written["effects"][number] | undefined} */ line) {
      fill(points, typeof line?.points === "number" && signed(line.points));
      fill(problem, line?.problem && sentence(line.problem));
    },
  });
}
