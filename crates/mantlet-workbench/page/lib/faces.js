import { h, newId } from "./dom.js";

/** @typedef {{share: number, text: string, tone: import("./parts.js").Tone, hint: string}} Face */

/**
 * A bar for each face of a die, from 1 up. With `onChoose`, one can be picked.
 * @param {Face[]} all Each bar is filled to its `share`, from 0 to 1.
 * @param {{chosen: number | null, onChoose?: (face: number) => void}} _
 */
export function faces(all, { chosen, onChoose }) {
  const name = newId();
  const bars = all.map(({ share, text, tone, hint }, at) => {
    const [face, label] = [at + 1, `Roll ${at + 1}: ${hint}`];
    const radio = {
      type: "radio",
      class: "under-label",
      name,
      checked: face === chosen,
      "aria-label": label,
    };
    return h(
      onChoose ? "label" : "div",
      { class: face === chosen && "chosen", title: label },
      onChoose && h("input", { ...radio, "data-key": `face ${face}`, onchange: () => onChoose(face) }),
      h("small", {}, text),
      h("i", { class: tone, style: { "--share": share } }),
      h("b", {}, face),
    );
  });
  return h("div", { class: "faces", role: onChoose ? "radiogroup" : "group", "aria-label": "The die" }, bars);
}
