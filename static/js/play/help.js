/** Opens the page's sheet `#help`, and fills its slot `controls` with the ways to work a board. */

import { byId } from "../shared/dom.js";
import { place } from "../shared/markup.js";
import controls from "./controls.html" with { type: "text" };

/** @param {{shortcuts: Map<string, () => void>}} play */
export function mountHelp({ shortcuts }) {
  place(controls, "controls");
  const open = () => byId("help", HTMLDialogElement).showModal();
  byId("open-help").onclick = open;
  shortcuts.set("?", open);
}
