// A dropped model on its way to a tank: its design, what the server makes of that, and its saving.

import { call, Refusal } from "../../lib/api.js";
import { latest } from "../../lib/latest.js";
import { round } from "../../lib/numbers.js";
import { layerName } from "./hud.js";
import { select, tankKeys } from "./marks.js";

/** @import { Design, Mark, Surface } from "./marks.js" */

/** A file's own length is kept if a tank could have it, in meters. */
const LENGTHS_M = { min: 3, max: 10, usual: 7 };

/** It sends "fitted" when the tank is built anew or refused, and "change" on any news. */
export class Fitting extends EventTarget {
  /** What a click does: "part", "armor" or "fire". */
  brush = { tool: "armor", part: "turret", partScope: "shape", mm: 100, spaced: false, scope: "plate" };
  /** The last sound tank. */
  fitted =
    /** @type {{unit: string, scenario: string, toml: string, parts: Record<string, string[]>} | null} */ (
      null
    );
  saved = /** @type {{files: string[], unit: string, scenario: string, design: Design} | null} */ (null);
  isBusy = false;
  /** @type {Design[]} */
  history = [];
  /** @type {Record<string, string[]>} */
  #guessed = {};
  #unsound = /** @type {Refusal | null} */ (null);
  /** The last try to save. A reload of the pack fits the design anew, which must not hide how that went. */
  #tried = /** @type {{design: Design, refusal: Refusal | null} | null} */ (null);

  /** @param {File} file */
  static async open(file) {
    return new Fitting(file.name, await call(`models?file=${encodeURIComponent(file.name)}`, file));
  }

  /**
   * @param {string} file
   * @param {{id: number, name: string, triangles: number, objects: number, size: number[], forward: string, up: string}} glance
   */
  constructor(file, glance) {
    super();
    const { name, forward, up, size } = glance;
    const own = round(size["xyz".indexOf(forward[1])], 1);
    const length = own >= LENGTHS_M.min && own <= LENGTHS_M.max ? own : LENGTHS_M.usual;
    this.file = file;
    this.glance = glance;
    /** @type {Design} */
    this.design = { name, parent: "medium", forward, up, length, armor: 40, skin: true, marks: [] };
    if (glance.objects > 1) this.brush.partScope = "object";
  }

  /** Why the design is not sound, or was not saved. */
  get refusal() {
    return this.#unsound ?? (this.#tried?.design === this.design ? this.#tried.refusal : null);
  }

  get isSaved() {
    return this.saved?.design === this.design;
  }

  /** @param {Partial<Design>} changes */
  edit(changes) {
    const before = this.design;
    const after = { ...before, ...changes };
    // Boxes are in the hull's frame, which these move.
    const frame = (/** @type {Design} */ { forward, up, marks }) =>
      [
        forward,
        up,
        ...marks.filter((it) => it.part === "ignore" && !it.where.box).map((it) => it.label),
      ].join();
    if (frame(after) !== frame(before)) after.marks = after.marks.filter((it) => !it.where.box);
    if (after.marks !== before.marks) this.history.push(before);
    this.design = after;
    this.refit();
  }

  undo() {
    const { marks, forward, up } = this.history.pop() ?? this.design;
    this.design = { ...this.design, marks, forward, up };
    this.refit();
  }

  /**
   * Applies the brush. A later mark on the same triangles replaces the earlier.
   * @param {Surface} surface
   */
  mark(surface) {
    const { tool, mm, spaced } = this.brush;
    const part = tool === "part" ? this.brush.part : undefined;
    const scope = part ? this.brush.partScope : this.brush.scope;
    const where = select(surface, {
      scope,
      part,
      isNamed: this.glance.objects > 1,
      length: this.design.length,
    });
    const label = !where.box ? surface.piece : scope === "plate" ? layerName(surface) : "Shape";
    /** @type {Mark} */
    const mark = part ? { label, where, part } : { label, where, mm, spaced };
    const isSame = (/** @type {Mark} */ it) =>
      !it.part === !part && JSON.stringify(it.where) === JSON.stringify(where);
    this.edit({ marks: [...this.design.marks.filter((it) => !isSame(it)), mark] });
  }

  refit = latest(async (isStale) => {
    const { design } = this;
    this.#unsound = await this.#send("", design, (fitted) => {
      this.fitted = fitted;
      if (design.marks.every((it) => !it.part)) this.#guessed = fitted.parts;
    });
    this.dispatchEvent(new Event("fitted"));
    if (!isStale()) this.#tell(false);
  });

  async save() {
    const { design } = this;
    const refusal = await this.#send("/save", design, (saved) => {
      this.saved = { ...saved, design };
    });
    this.#tried = { design, refusal };
    this.#tell(false);
  }

  /**
   * @param {string} action
   * @param {Design} design
   * @param {(reply: any) => void} take
   * @returns {Promise<Refusal | null>}
   */
  async #send(action, design, take) {
    this.#tell(true);
    try {
      const body = { name: design.name, tank: tankKeys(design, this.#guessed) };
      take(await call(`models/${this.glance.id}${action}`, body));
      return null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error;
    }
  }

  /** @param {boolean} isBusy */
  #tell(isBusy) {
    this.isBusy = isBusy;
    this.dispatchEvent(new Event("change"));
  }
}
