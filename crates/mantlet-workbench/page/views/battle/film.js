// A fight as far as the server has played it. Places are [x, z] and points [x, y, z], in meters.

import { call } from "../../lib/api.js";

/** @import { Figure, Flash, Health, Line, Player, Reticle, Source, Stage, Still } from "./types.js" */

/** More than the server plays at once. */
const ALL_TICKS = 1_000_000;

export class Film {
  /** @type {Still[]} */
  stills = [];
  /** @type {Line[]} */
  lines = [];
  /** @type {Flash[]} */
  flashes = [];
  /** @type {Reticle[]} */
  reticles = [];
  /** Whether it has all of the fight. */
  isWhole = false;
  /** Whether a player has changed it, so that no command gives it. */
  isPlayed = false;
  /** @type {number | null} */
  differsAt = null;
  /** Each stretch waits for the one before. */
  #queue = Promise.resolve();

  /**
   * @param {{id: number, command: string, other_packs: boolean, stage: Stage}} opened
   * @param {string[]} set The overrides that it is fought with.
   */
  constructor({ id, command, other_packs, stage }, set) {
    this.set = set;
    this.hasOtherPacks = other_packs;
    this.id = id;
    this.command = command;
    this.stage = stage;
  }

  /**
   * With its first still.
   * @param {Source} source
   */
  static async open(source) {
    const film = new Film(await call("battles", source), "set" in source ? source.set : []);
    await film.play({ ticks: 0 });
    return film;
  }

  get lastTick() {
    return this.stills[this.stills.length - 1].tick;
  }

  /** @param {number} unit */
  typeOf(unit) {
    return this.stage.types[this.stage.units[unit].type];
  }

  /**
   * Has the server play on, or with `from`, anew from an earlier tick.
   * @param {{from?: number, ticks?: number, player?: Player}} stretch
   */
  play({ from, ticks = ALL_TICKS, player }) {
    const played = this.#queue.then(async () => {
      const reel = await call(`battles/${this.id}/play`, { from, ticks, player });
      if (from !== undefined) {
        this.stills = this.stills.filter((it) => it.tick < from);
        this.lines = this.lines.filter((it) => it.tick <= from);
        this.flashes = this.flashes.filter((it) => it.tick <= from);
      }
      for (const still of /** @type {Still[]} */ (reel.stills)) {
        still.units.forEach((figure, id) => {
          figure.health ??= this.stills[this.stills.length - 1].units[id].health;
        });
        this.stills.push(still);
      }
      this.lines = this.lines.concat(reel.lines);
      this.flashes = this.flashes.concat(reel.flashes);
      this.reticles = reel.reticles;
      this.isWhole = reel.over;
      this.isPlayed ||= player !== undefined;
      this.differsAt = reel.differs_at;
    });
    this.#queue = played.catch(() => {});
    return played;
  }

  /**
   * The fight between two stills.
   * @param {number} tick Need not be whole.
   * @returns {Still}
   */
  at(tick) {
    const count = Math.max(1, countTo(this.stills, tick));
    const [before, after = before] = this.stills.slice(count - 1, count + 1);
    const share = after === before ? 0 : (tick - before.tick) / (after.tick - before.tick);
    const flown = after === before ? 0 : (tick - before.tick) * this.stage.tick_s;
    // A shell that has struck since the last still is not flown on through its target.
    const impacts = this.recent(this.flashes, tick, flown).filter((it) => it.kind !== "fired");
    const isFlying = (/** @type {Still["shells"][0]} */ { by, at_m, velocity_m_s }) => {
      const reach = Math.hypot(...velocity_m_s) * (flown + this.stage.tick_s);
      const gap = (/** @type {Flash} */ it) =>
        Math.hypot(...it.at_m.map((meters, axis) => meters - at_m[axis]));
      return !impacts.some((it) => it.by === by && gap(it) <= reach);
    };
    // The harm of a hit shows with the hit, and not only from the next still on.
    const hurt = new Set(this.recent(this.lines, tick, flown).map((it) => it.unit));
    return {
      tick,
      units: before.units.map((figure, id) => ({
        ...between(figure, after.units[id], share),
        health: (hurt.has(id) ? after.units[id] : figure).health,
      })),
      shells: before.shells.filter(isFlying).map((it) => ({
        ...it,
        at_m: it.at_m.map((meters, axis) => meters + it.velocity_m_s[axis] * flown),
      })),
    };
  }

  /**
   * What a unit has left of its vital HP, from 0 to 1.
   * @param {number} unit
   * @param {Health} health
   */
  life(unit, { destroyed, hp }) {
    const { vital, components } = this.typeOf(unit);
    return destroyed ? 0 : vital === null ? 1 : hp[vital] / components[vital][1];
  }

  /**
   * The things of a list that happened in the last `seconds` before `tick`.
   * @template {{tick: number}} T
   * @param {T[]} list
   * @param {number} tick
   * @param {number} seconds
   */
  recent(list, tick, seconds) {
    return list.slice(countTo(list, tick - seconds / this.stage.tick_s), countTo(list, tick));
  }
}

/**
 * How many things of a list have happened by `tick`.
 * @param {{tick: number}[]} list
 * @param {number} tick
 */
export function countTo(list, tick) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle].tick <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * What `team` knows of a unit; with −1, all is seen.
 * @param {Figure} figure
 * @param {number} team
 * @returns {"seen" | "remembered" | "unknown"}
 */
export function knowledge(figure, team) {
  if (team < 0 || figure.team === team || figure.health.destroyed) return "seen";
  const known = figure.known.find((it) => it.team === team);
  return known ? (known.last_m ? "remembered" : "seen") : "unknown";
}

/**
 * Whether an enemy has it in sight.
 * @param {Figure} figure
 */
export function isSpotted(figure) {
  return figure.known.some((it) => !it.last_m);
}

/**
 * @param {Figure} from
 * @param {Figure} to
 * @param {number} share
 * @returns {Figure}
 */
function between(from, to, share) {
  const turn = (/** @type {number} */ a, /** @type {number} */ b) =>
    a + (b - a - 360 * Math.round((b - a) / 360)) * share;
  return {
    ...from,
    at_m: from.at_m.map((meters, axis) => meters + (to.at_m[axis] - meters) * share),
    heading_deg: turn(from.heading_deg, to.heading_deg),
    guns: from.guns.map((gun, at) => ({ ...gun, yaw_deg: turn(gun.yaw_deg, to.guns[at].yaw_deg) })),
  };
}
