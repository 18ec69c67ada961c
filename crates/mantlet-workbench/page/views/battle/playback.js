// The clock of a film: it loads the fight ahead, or while a player has a unit, plays it tick by tick.

/** @import { Film } from "./film.js" */
/** @import { Helm } from "./helm.js" */

/** A live fight that falls behind slows down, and never jumps by more ticks than this. */
const MOST_LIVE_TICKS = 12;

export class Playback {
  /** Need not be whole. */
  tick = 0;
  isRunning = false;
  /** @type {Helm | undefined} */
  helm;
  #isAsking = false;
  #hasFailed = false;

  /**
   * @param {Film} film
   * @param {() => void} onNews
   * @param {(error: unknown) => void} onError
   */
  constructor(film, onNews, onError) {
    this.film = film;
    this.onNews = onNews;
    this.onError = onError;
  }

  get isAtEnd() {
    return this.film.isWhole && this.tick >= this.film.lastTick;
  }

  /** Whether the film is yet to reach the tick that was asked for. */
  get isWaiting() {
    return !this.helm && !this.film.isWhole && this.tick > this.film.lastTick + 1;
  }

  /** The tick to show. */
  get shown() {
    return Math.min(this.tick, this.film.lastTick);
  }

  /**
   * Gives a unit to `helm` from the present tick on. What came after is forgotten.
   * @param {Helm} helm
   */
  async takeOver(helm) {
    this.tick = Math.floor(this.shown);
    this.isRunning = false;
    this.helm = helm;
    // A tool that the bot has left on would wear the ship down.
    const player = { unit: helm.unit, tools: helm.type.tools.map(() => false) };
    await this.#ask({ from: this.tick, ticks: 1, player });
    this.isRunning = true;
  }

  /** Lets `seconds` of the fight pass, and asks the server for what is due. */
  advance(/** @type {number} */ seconds) {
    const { film, helm } = this;
    if (this.isRunning) {
      const furthest = Math.max(this.tick, film.lastTick + (helm ? MOST_LIVE_TICKS : 1));
      this.tick = Math.min(furthest, this.tick + seconds / film.stage.tick_s);
    }
    if (this.isAtEnd) Object.assign(this, { tick: film.lastTick, isRunning: false });
    if (this.#isAsking || this.#hasFailed || film.isWhole) return;
    const ticks = Math.ceil(this.tick) + 1 - film.lastTick;
    if (!helm) this.#ask({});
    else if (this.isRunning && ticks > 0) this.#ask({ ticks, player: helm.orders() });
  }

  /** @param {Parameters<Film["play"]>[0]} stretch */
  async #ask(stretch) {
    this.#isAsking = true;
    try {
      await this.film.play(stretch);
    } catch (error) {
      this.#hasFailed = true;
      this.onError(error);
    }
    this.#isAsking = false;
    this.onNews();
  }
}
