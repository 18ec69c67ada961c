import { empty } from "../../lib/states.js";

export function mount() {
  return empty("This view is not built yet");
}
