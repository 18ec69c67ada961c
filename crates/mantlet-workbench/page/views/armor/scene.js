// What the view looks at, and the requests that say so.

import { clamp, round } from "../../lib/numbers.js";
import { definitions } from "../../lib/pack.js";

/** Angles are in degrees and lengths in meters. A shot's points are in the unit's frame. */
export const DEFAULTS = {
  unit: "medium",
  shell: "m72",
  range: 100,
  turret: 0,
  elevation: 0,
  /** Null until the view has chosen where to look from. */
  yaw: /** @type {number | null} */ (null),
  pitch: 14,
  zoom: 1,
  pan: [0, 0],
  mode: "chance",
  xray: false,
  from: /** @type {number[] | null} */ (null),
  at: /** @type {number[] | null} */ (null),
  seed: /** @type {number | null} */ (null),
  /** If the shot is a hit from a fight: what its shell had left there, and how it ended. */
  fought: /** @type {{penetration_mm: number, outcome: string, hasOtherPacks: boolean} | null} */ (null),
  /** Overrides of pack values. */
  set: /** @type {string[]} */ ([]),
  tab: "shot",
  /** The number of the dropped model that is being fitted. */
  model: 0,
};

export const RANGES_M = { min: 10, max: 2000 };

/** A tank is low, so a wide picture shows it up to this much larger than the ball around it allows. */
const WIDE_ZOOM = 1.3;
/** At this zoom its gun shows too, from the side. */
const GUN_ZOOM = 0.72;

/** @typedef {typeof DEFAULTS} State */
/** @typedef {{from: number[], at: number[]}} Line */

/**
 * @param {unknown} it
 * @returns {it is number[]}
 */
function isPoint(it) {
  return Array.isArray(it) && it.length === 3 && it.every(Number.isFinite);
}

/** The state, and the unit that it is applied to. It sends "change" with the keys that changed. */
export class Scene extends EventTarget {
  /** The dropped model that stands in for the unit, once it is a tank. */
  draft = /** @type {{id: number, unit: string} | null} */ (null);

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
  }

  /** @param {Partial<State>} changes With none, the unit itself has changed. */
  change(changes = {}) {
    // Another line or shell is no longer the fight's hit.
    if ("from" in changes || "shell" in changes) this.state.fought = null;
    Object.assign(this.state, changes);
    const keys = Object.keys(changes);
    this.dispatchEvent(new CustomEvent("change", { detail: keys.length > 0 ? keys : ["unit"] }));
  }

  /**
   * Calls `listener` when any of these keys changes, or with none, any key at all.
   * @param {(keyof State)[]} keys
   * @param {(changed: string[]) => void} listener
   */
  watch(keys, listener) {
    this.addEventListener("change", (event) => {
      const changed = /** @type {CustomEvent<string[]>} */ (event).detail;
      if (keys.length === 0 || keys.some((key) => changed.includes(key))) listener(changed);
    });
  }

  get unit() {
    return this.draft?.unit ?? this.state.unit;
  }

  /** The unit's name with its kind, as an engine or a mount may have the same name. */
  get key() {
    const kind = this.draft
      ? "tank"
      : definitions("tank", "airship", "person").find((it) => it.name === this.unit)?.kind;
    return kind ? `${kind}.${this.unit}` : this.unit;
  }

  get isTank() {
    return this.draft !== null || definitions("tank").some((it) => it.name === this.state.unit);
  }

  /** The zoom at which all of it shows from the side. */
  get wholeZoom() {
    return this.isTank ? GUN_ZOOM : 1;
  }

  /** @returns {Line | null} */
  get shot() {
    const { from, at } = this.state;
    return isPoint(from) && isPoint(at) ? { from, at } : null;
  }

  /**
   * A path of the API that asks about this unit.
   * @param {string} path
   */
  path(path) {
    return this.draft ? `${path}?draft=${this.draft.id}` : path;
  }

  /** The fields that all questions about armor share. */
  target() {
    const { shell, turret, elevation, set } = this.state;
    const angle = (/** @type {number} */ degrees) => (degrees === 0 ? null : `${degrees}deg`);
    return { target: this.unit, with: shell, turret: angle(turret), elevation: angle(elevation), set };
  }

  /**
   * The fields of `map`.
   * @param {number[]} size In pixels.
   * @param {Partial<State>} [look] What differs from the state.
   */
  map(size, look = {}) {
    const { yaw, pitch, range, zoom, pan, mode, seed } = { ...this.state, ...look };
    const fit = this.isTank ? clamp(size[0] / size[1], 1, WIDE_ZOOM) : 1;
    return {
      ...this.target(),
      yaw: `${yaw}deg`,
      pitch: `${pitch}deg`,
      range: `${range}m`,
      mode: mode === DEFAULTS.mode ? null : mode,
      seed,
      zoom: round(zoom * fit, 2),
      pan: pan.some((it) => it !== 0) ? pan : null,
      size: size.map((side) => Math.max(1, Math.round(side))),
      steady: true,
      bare: true,
    };
  }
}

/**
 * An angle from -180° to 180°.
 * @param {number} degrees
 */
export function wrap(degrees) {
  return round(degrees - 360 * Math.round(degrees / 360), 1);
}

/**
 * Where a shot comes from, as a place to look from.
 * @param {Line} line
 */
export function along({ from, at }) {
  const [x, y, z] = from.map((it, axis) => it - at[axis]);
  const degrees = (/** @type {number} */ radians) => wrap((radians * 180) / Math.PI);
  return { yaw: degrees(Math.atan2(-x, z)), pitch: degrees(Math.atan2(y, Math.hypot(x, z))) };
}

/**
 * A place to look from at which a shot runs from left to right.
 * @param {Line} line
 */
export function across(line) {
  return { yaw: wrap(along(line).yaw - 70), pitch: 24 };
}

/**
 * The same shot from another range.
 * @param {Line} line
 * @param {number} range
 */
export function atRange({ from, at }, range) {
  const way = from.map((it, axis) => it - at[axis]);
  return at.map((it, axis) => round(it + (way[axis] * range) / Math.hypot(...way), 5));
}
