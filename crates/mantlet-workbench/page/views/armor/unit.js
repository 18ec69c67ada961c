// What holds for the whole unit: its armor and components, and its weak spots.

import { call } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { h, svg } from "../../lib/dom.js";
import { capital, number, quantity } from "../../lib/format.js";
import { group, stats, table } from "../../lib/parts.js";
import { layerName } from "./hud.js";
import { swing } from "./orbit.js";
import { wrap } from "./scene.js";

/** @import { Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {(command: string) => void} onCommand
 * @param {AbortSignal} signal
 */
export async function unitPanel(scene, onCommand, signal) {
  const { report, command } = await call(
    scene.path("ask/show"),
    { name: scene.key, set: scene.state.set },
    { signal },
  );
  onCommand(command);
  const [width, height, length] = report.size_m;
  const sides = Object.entries({ Length: length, Width: width, Height: height });
  const thickness = (/** @type {any} */ { least_mm, most_mm }) =>
    `${least_mm < most_mm ? `${number(least_mm)}–` : ""}${quantity(most_mm, "mm")}`;
  /** @type {Parameters<typeof table<any>>[1]} */
  const zones = [
    { title: "Zone", cell: (it) => capital(it.name) },
    { title: "Guards", cell: (it) => h("span", { class: "note" }, it.guards.join(", ")) },
    { title: "Thickness", numeric: true, cell: thickness },
  ];
  /** @type {typeof zones} */
  const components = [
    { title: "Component", cell: (it) => capital(it.name) },
    { title: "HP", numeric: true, cell: (it) => number(it.full_hp) },
  ];
  return [
    group(
      report.name,
      report.description && h("p", { class: "file" }, report.description),
      stats(sides.map(([label, meters]) => ({ label, value: quantity(meters, "m", 1) }))),
    ),
    group("Armor", table("Armor", zones, report.zones)),
    group("Components", table("Components", components, report.components)),
  ];
}

/**
 * @param {Scene} scene
 * @param {(command: string) => void} onCommand
 * @param {AbortSignal} signal
 */
export async function weakSpotsPanel(scene, onCommand, signal) {
  const fields = { ...scene.target(), range: `${scene.state.range}m` };
  const { report, command } = await call(scene.path("ask/weakspots"), fields, { signal });
  onCommand(command);
  const { best, angles, ways_in, shot_traps, holes } = report;

  /** Fires the shot that shows it. */
  const finding = (/** @type {any} */ it, /** @type {string} */ name, /** @type {string} */ figure) => {
    const onclick = () => {
      scene.change({ from: it.from, at: it.at, xray: false, tab: "shot", turret: wrap(it.turret_deg) });
      swing(scene, { yaw: wrap(it.yaw_deg), pitch: wrap(it.pitch_deg) });
    };
    const attributes = { type: "button", class: "entry finding", title: "Fire this shot", onclick };
    return h("button", attributes, h("span", {}, name), h("span", { class: "note" }, figure));
  };
  const place = (/** @type {any} */ it) => layerName({ part: it.piece || it.part, zone: it.zone });
  const needs = (/** @type {any} */ it) => quantity(it.effective_mm, "mm");
  const stand = () => {
    scene.change({ turret: wrap(best.yaw_deg), xray: false });
    swing(scene, { yaw: wrap(best.yaw_deg), pitch: 0 });
  };
  const exposed = `${quantity(best.exposed_m2, "m²", 1)} of ${quantity(best.visible_m2, "m²", 1)} exposed`;
  /** @type {[string, any[], (it: any) => HTMLElement][]} */
  const lists = [
    ["Thinnest ways in", ways_in, (it) => finding(it, place(it), needs(it))],
    ["Shot traps", shot_traps, (it) => finding(it, `${place(it.off)} → ${it.into.zone}`, needs(it))],
    ["Holes", holes, (it) => finding(it, place(it), `${quantity(100 * it.width_m, "cm")} wide`)],
  ];
  return [
    group(
      "Exposed area by hull angle",
      exposure(angles),
      h(
        "div",
        { class: "entry" },
        h("span", {}, `Best at ${quantity(best.yaw_deg, "°")}`, h("p", { class: "note" }, exposed)),
        button("Show", stand),
      ),
    ),
    lists.map(([title, found, row]) => found.length > 0 && group(title, found.map(row))),
  ];
}

/** @param {{yaw_deg: number, exposed_m2: number}[]} angles */
function exposure(angles) {
  const most = Math.max(...angles.map((it) => it.exposed_m2));
  const points = angles.map(({ yaw_deg, exposed_m2 }) => {
    const [turn, reach] = [(yaw_deg * Math.PI) / 180, (80 * exposed_m2) / (most || 1)];
    return [reach * Math.sin(turn), -reach * Math.cos(turn)];
  });
  return svg(
    "svg",
    {
      class: "exposure",
      viewBox: "-100 -100 200 200",
      role: "img",
      "aria-label": "Exposed area by hull angle",
    },
    [40, 80].map((r) => svg("circle", { r })),
    svg("path", { d: "M-80 0H80M0-80V80" }),
    svg("polygon", { class: "area", points: points.join(" ") }),
    svg("text", { y: -87 }, "front"),
    svg("text", { y: 96 }, `back · the ring is ${quantity(most, "m²", 1)}`),
  );
}
