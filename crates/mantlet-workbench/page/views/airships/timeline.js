// What happens on the way, typed as `fly --at` takes it.

import { button } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

const EXAMPLES = ["5s: engines=30% over 20s", "5s: rudder=1", "5s: tool=kerosene", "5s: push=480kNs at 15m"];

/**
 * @param {string[]} events
 * @param {(events: string[]) => void} onChange
 */
export function timeline(events, onChange) {
  const list = h("div", { class: "events" });
  const add = button("Add an event", () => {
    change([...events, EXAMPLES[events.length % EXAMPLES.length]]);
    show();
    list.querySelectorAll("input")[events.length - 1].focus();
  });
  function change(/** @type {string[]} */ next) {
    events = next;
    onChange(events);
  }
  function show() {
    const rows = events.map((event, at) => {
      const label = `Event ${at + 1}`;
      const input = h("input", { class: "input", value: event, spellcheck: "false", "aria-label": label });
      input.addEventListener("change", () => change(events.with(at, input.value)));
      const remove = () => {
        change(events.toSpliced(at, 1));
        show();
        add.focus();
      };
      return h("div", {}, input, button("×", remove, { kind: "quiet", title: `Remove event ${at + 1}` }));
    });
    const help = "A time, and then a lever, a tool, stamina=on, a component's HP or a push.";
    fill(list, rows, h("p", { class: "note" }, help)).hidden = events.length === 0;
  }
  show();
  return [list, add];
}
