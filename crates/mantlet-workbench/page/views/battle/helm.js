// A player's keys and pointer. They go to the server as they are, and the engine does the rest.

import { fill, h } from "../../lib/dom.js";
import { percent, quantity } from "../../lib/format.js";
import { whenChanged } from "../../lib/latest.js";
import { clamp } from "../../lib/numbers.js";
import { meter } from "../../lib/parts.js";
import { knowledge } from "./film.js";

/** @import { Film } from "./film.js" */
/** @import { Figure, Player, Scene } from "./types.js" */

/** Keys go by their places, so any layout has them under the same fingers. */
const SAME = new Map([
  ["ArrowUp", "KeyW"],
  ["ArrowDown", "KeyS"],
  ["ArrowLeft", "KeyA"],
  ["ArrowRight", "KeyD"],
]);
/** An airship's throttle stays where it is put, and a key moves it by this much. */
const NOTCH = 0.25;

export class Helm {
  /** @type {number | undefined} The enemy that is aimed at. */
  target;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {string[]} What was pressed since the last orders, however briefly. */
  #pressed = [];
  /** @type {number[] | undefined} The pointer, while it and not the T key aims. */
  #pixel;
  #throttle = 0;
  #guns = h("div", { class: "guns" });
  #aim = h("span", { class: "aim" });
  /** @type {HTMLElement[]} Each is lit while its tool is on. */
  #tools;
  #refresh = whenChanged();

  /**
   * @param {Film} film
   * @param {number} unit
   * @param {ReturnType<typeof import("./map.js").tacticalMap>} map
   * @param {AbortSignal} signal When the unit is handed back.
   */
  constructor(film, unit, map, signal) {
    this.film = film;
    this.unit = unit;
    this.map = map;
    this.type = film.typeOf(unit);
    const keys = this.#keys();
    const codes = new Set(keys.flatMap(([, ...codes]) => codes));
    const cap = (/** @type {string} */ code) => {
      const attributes = { type: "button", tabindex: -1, onmousedown: keepFocus, ...this.#holds(code) };
      return h("button", attributes, h("kbd", {}, code.replace(/^Key|^Digit/, "")));
    };
    const legend = keys.map(([does, ...codes]) => h("span", {}, codes.map(cap), does));
    this.#tools = legend.filter((_, at) => keys[at][1].startsWith("Digit"));
    this.element = h(
      "div",
      { class: "helm", role: "group", "aria-label": "Helm" },
      this.#guns,
      h("div", { class: "keys" }, legend, this.#aim),
    );

    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const code = SAME.get(event.code) ?? event.code;
      if (event.type === "keyup") return void this.#held.delete(code);
      if (!codes.has(code) || !isForMap(event)) return;
      event.preventDefault();
      if (!event.repeat) this.#press(code);
    };
    const point = (/** @type {PointerEvent} */ event) => {
      this.#pixel = [event.offsetX, event.offsetY];
      if (event.type === "pointerdown" && event.button === 0) this.#press("Space");
      if (event.type === "pointerup" || event.type === "pointercancel") this.#held.delete("Space");
    };
    const { canvas } = map;
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
    for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, point, { signal });
    }
  }

  /** What each group of keys does. */
  #keys() {
    const { kind, guns, tools } = this.type;
    const flying = [
      ["throttle", "KeyW", "KeyS"],
      ["rudder", "KeyA", "KeyD"],
      ["climb, dive", "KeyR", "KeyF"],
    ];
    return [
      ...(kind === "airship" ? flying : [["drive", "KeyW", "KeyA", "KeyS", "KeyD"]]),
      ["next enemy", "KeyT"],
      ["fire", "Space"],
      ...(guns.some((it) => it.shells.length > 1) ? [["shell", "KeyQ"]] : []),
      ...tools.slice(0, 9).map((name, at) => [name, `Digit${at + 1}`]),
    ];
  }

  /** The listeners that let a key on screen be held, as on a tablet. */
  #holds(/** @type {string} */ code) {
    const release = () => this.#held.delete(code);
    return { onpointerdown: () => this.#press(code), onpointerup: release, onpointerleave: release };
  }

  #press(/** @type {string} */ code) {
    this.#held.add(code);
    this.#pressed.push(code);
  }

  /**
   * What the player holds now.
   * @returns {Player}
   */
  orders() {
    const { film, unit, map, type } = this;
    const { units } = film.stills[film.stills.length - 1];
    const [me, pressed] = [units[unit], this.#pressed.splice(0)];
    const times = (/** @type {string} */ code) => pressed.filter((it) => it === code).length;
    const down = (/** @type {string} */ code) => Number(this.#held.has(code) || times(code) > 0);
    this.#throttle = clamp(this.#throttle + NOTCH * (times("KeyW") - times("KeyS")), -1, 1);

    const isEnemy = (/** @type {Figure} */ it) =>
      it.team !== me.team && !it.health.destroyed && knowledge(it, me.team) === "seen";
    if (times("KeyT") > 0) {
      const enemies = units.flatMap((it, id) => (isEnemy(it) ? [id] : []));
      this.target = enemies.find((id) => id > (this.target ?? -1)) ?? enemies[0];
      this.#pixel = undefined;
    } else if (this.#pixel) {
      this.target = map.unitAt(this.#pixel, (it) => isEnemy(it.figure));
    }
    const choice = type.guns.findIndex((it) => it.shells.length > 1);
    return {
      unit,
      throttle: type.kind === "airship" ? this.#throttle : down("KeyW") - down("KeyS"),
      steer: down("KeyD") - down("KeyA"),
      lift: down("KeyR") - down("KeyF"),
      aim_m: this.#pixel && map.camera.toPlace(this.#pixel),
      target: this.target,
      fire: down("Space") > 0,
      shell: times("KeyQ") > 0 ? (me.guns[choice].shell + 1) % type.guns[choice].shells.length : undefined,
      tools: me.health.tools.map((isOn, at) => (times(`Digit${at + 1}`) > 0 ? !isOn : null)),
    };
  }

  /** Shows each gun's shell and reload, and an airship's throttle and tools. */
  update(/** @type {Scene} */ { still }) {
    const { guns, health } = still.units[this.unit];
    const rows = this.type.guns.map(({ shells }, gun) => {
      const [reticle, { reload, shell }] = [this.film.reticles[gun], guns[gun]];
      const loading = reticle ? quantity(reticle.reload_s, "s", 1) : "loading";
      const isReady = reload === 0 && (reticle?.state ?? "laid") === "laid";
      const state = isReady ? "ready" : reload > 0 ? loading : reticle.state;
      return { name: shells[shell], state, share: 1 - reload, isReady };
    });
    if (this.type.kind === "airship") {
      const share = Math.abs(this.#throttle);
      rows.push({ name: "throttle", state: percent(this.#throttle), share, isReady: false });
    }
    this.#tools.forEach((key, at) => {
      key.classList.toggle("good", health.tools[at]);
    });
    const row = (/** @type {typeof rows[0]} */ { name, state, share, isReady }) =>
      h("div", {}, h("span", {}, name), h("b", {}, state), meter(name, share, isReady ? "good" : "accent"));
    const [first] = this.film.reticles;
    const aim = first
      ? `${quantity(first.range_m, "m")}, aim circle ±${quantity(first.radius_m, "m", 1)}`
      : "Point to aim, click to fire";
    this.#refresh([JSON.stringify(rows), aim], () => {
      fill(this.#guns, rows.map(row));
      fill(this.#aim, aim);
    });
  }
}

/** Whether a key is neither a control's nor the browser's. */
export function isForMap(/** @type {KeyboardEvent} */ { target, ctrlKey, metaKey, altKey }) {
  const isControl = target instanceof Element && target.matches("input, select, textarea, button, a");
  return !(isControl || ctrlKey || metaKey || altKey);
}

/** The map keeps the focus, and so the keys. */
function keepFocus(/** @type {Event} */ event) {
  event.preventDefault();
}
