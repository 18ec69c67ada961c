// The character in front: its unsaved changes, and what the server makes of them.

import { ask, Refusal } from "../../lib/api.js";
import { latest } from "../../lib/latest.js";
import { pack } from "../../lib/pack.js";

/** @import { Changed } from "./reports.js" */
/**
 * As `character new` and `character edit` take them.
 * @typedef {object} Edits
 * @property {string} [name]
 * @property {string} [description]
 * @property {string} [morals]
 * @property {Record<string, number>} [set]
 * @property {string[]} [talent]
 * @property {string[]} [trait]
 * @property {string[]} [drop]
 * @property {boolean} [free] Lifts a new character's limits.
 * @property {string | null} [revision] Of the file, when the first change was made.
 */

const UNNAMED = "Unnamed";

/** Sends "change" with each edit, and "answer" when `report` or `error` has caught up with the last. */
export class Draft extends EventTarget {
  /** @type {Changed | null} */
  report = null;
  /** @type {Refusal | null} */
  error = null;
  command = "";
  /** @type {Map<string, number>} The levels that the file has, as far as they have been seen. */
  #saved = new Map();
  /** @type {string[]} The same for its talents and traits. */
  #gifts = [];
  #state;

  /**
   * @param {{who: string, drafts: Record<string, Edits>}} state `who` is empty for a new character.
   *   Each character keeps its own draft, so that looking at another loses nothing.
   */
  constructor(state) {
    super();
    this.#state = state;
  }

  get who() {
    return this.#state.who;
  }

  get edits() {
    return this.editsOf(this.who) ?? {};
  }

  get isDirty() {
    return this.editsOf(this.who) !== undefined;
  }

  /** Whether the file is no longer the one that the changes were made to. */
  get isOutdated() {
    return Boolean(this.edits.revision && this.report && this.edits.revision !== this.report.revision);
  }

  /** The fields that ask about the character as it stands, saved or not. */
  get fields() {
    const { name, description, morals, set, talent, trait, drop } = this.edits;
    return { name: name?.trim() || null, description, morals, set, talent, trait, drop };
  }

  editsOf(/** @type {string} */ who) {
    return Object.hasOwn(this.#state.drafts, who) ? this.#state.drafts[who] : undefined;
  }

  open(/** @type {string} */ who) {
    this.#state.who = who;
    this.#saved.clear();
    this.#gifts = [];
    this.report = this.error = null;
    this.refresh();
  }

  /** An undefined value takes that change back. */
  edit(/** @type {Edits} */ changes) {
    const { revision = this.report?.revision, ...all } = { ...this.edits, ...changes };
    const isSome = (/** @type {unknown} */ it) =>
      it !== undefined && it !== false && (typeof it !== "object" || Object.keys(it ?? {}).length > 0);
    const kept = Object.entries(all).filter(([, value]) => isSome(value));
    const edits = { ...Object.fromEntries(kept), revision: revision ?? undefined };
    this.#keep(this.who, kept.length > 0 ? edits : undefined);
    this.refresh();
  }

  discard() {
    this.#keep(this.who, undefined);
    this.refresh();
  }

  /**
   * @param {string} name
   * @param {number} [level] Without it, the saved one.
   */
  setLevel(name, level) {
    const others = Object.entries(this.edits.set ?? {}).filter(([other]) => other !== name);
    const isSaved = level === undefined || level === this.#saved.get(name);
    this.edit({ set: Object.fromEntries(isSaved ? others : [...others, [name, level]]) });
  }

  /** The level as it is written, before any effect. */
  level(/** @type {string} */ name) {
    return this.edits.set?.[name] ?? this.#saved.get(name) ?? 0;
  }

  /** Whether they have this talent or trait. */
  has(/** @type {string} */ name) {
    const { talent = [], trait = [], drop = [] } = this.edits;
    return [...talent, ...trait, ...this.#gifts].includes(name) && !drop.includes(name);
  }

  /**
   * Gives a talent or a trait, or takes it away.
   * @param {"talent" | "trait"} kind
   * @param {string} name
   * @param {boolean} has
   */
  give(kind, name, has) {
    if (has === this.has(name)) return;
    const [undone, done] = /** @type {("talent" | "trait" | "drop")[]} */ (
      has ? ["drop", kind] : [kind, "drop"]
    );
    const without = (/** @type {typeof done} */ key) => (this.edits[key] ?? []).filter((it) => it !== name);
    if (this.edits[undone]?.includes(name)) this.edit({ [undone]: without(undone) });
    else this.edit({ [done]: [...without(done), name] });
  }

  /** Spends what is left of a new character's points. */
  async fillByChance(/** @type {number} */ seed) {
    const { who, fields } = this;
    /** @type {{report: Changed}} */
    const { report } = await ask("character new", { ...fields, name: UNNAMED, seed, dry_run: true });
    if (who !== this.who) return;
    const { talents, morals } = report.character;
    const set = {
      ...Object.fromEntries(levels(report).filter(([, level]) => level !== 0)),
      ...this.edits.set,
    };
    this.edit({ set, morals, talent: talents.map((it) => it.name) });
  }

  /** Writes the file, or a new one for a copy. If that is refused, the draft stays as it is. */
  async save(asCopy = false) {
    const { who, edits, fields } = this;
    const name = edits.name ?? (who && this.report?.character.name);
    if (!name?.trim()) throw new Refusal([{ message: "the character has no name yet", fix: "give it one" }]);
    const isNew = who === "" || asCopy;
    if (!isNew && pack.errors.length > 0) {
      const message = "the pack has a mistake, so this sheet may be older than its file";
      throw new Refusal([{ message, fix: "mend the pack, and then save" }]);
    }
    /** @type {{report: Changed}} */
    const { report } = await (isNew
      ? ask("character new", { ...fields, name, from: who || null, free: edits.free })
      : ask("character edit", { who, ...fields, revision: edits.revision ?? this.report?.revision }));

    const [saved, since] = [isNew ? nameOf(report.file ?? "") : who, this.editsOf(who)];
    this.#keep(who, undefined);
    // What was typed while the file was written is still to be saved.
    if (since && since !== edits) {
      const drop = since.drop?.filter((it) => !edits.drop?.includes(it));
      this.#keep(saved, { ...since, drop, revision: report.revision });
    }
    if (who === this.who) {
      this.#state.who = saved;
      this.refresh();
    }
    return { file: report.file, name: saved };
  }

  refresh() {
    this.dispatchEvent(new Event("change"));
    return this.#ask();
  }

  #ask = latest(async (isStale) => {
    const { who, edits, fields } = this;
    const asked = who
      ? ask("character edit", { who, ...fields, dry_run: true })
      : ask("character new", { ...fields, name: fields.name ?? UNNAMED, free: edits.free, dry_run: true });
    const answer = await asked.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
    if (isStale()) return;
    this.error = answer instanceof Refusal ? answer : null;
    if (!(answer instanceof Refusal)) {
      ({ report: this.report, command: this.command } = answer);
      for (const [name, level] of levels(answer.report)) {
        if (edits.set?.[name] === undefined) this.#saved.set(name, level);
      }
      const { talents, traits } = /** @type {Changed} */ (answer.report).character;
      const all = [...talents.map((it) => it.name), ...traits.map((it) => it.id), ...(edits.drop ?? [])];
      this.#gifts = all.filter((it) => !edits.talent?.includes(it) && !edits.trait?.includes(it));
    }
    this.dispatchEvent(new Event("answer"));
  });

  /**
   * @param {string} who
   * @param {Edits | undefined} edits
   */
  #keep(who, edits) {
    const others = Object.entries(this.#state.drafts).filter(([other]) => other !== who);
    this.#state.drafts = Object.fromEntries(edits ? [...others, [who, edits]] : others);
  }
}

/**
 * @param {Changed} report
 * @returns {[string, number][]}
 */
function levels({ character: { attributes, skills } }) {
  return [...attributes.filter((it) => it.formula === null), ...skills].map((it) => [it.name, it.base]);
}

/** A new file is part of a pack that is a folder. Beside a pack that is one file, it goes by its path. */
function nameOf(/** @type {string} */ file) {
  return pack.path === pack.folder ? file.replace(/^.*[\\/]|\.toml$/g, "") : file;
}
