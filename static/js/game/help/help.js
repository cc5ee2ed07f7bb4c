/** The sheet that says how to play. */

import { byId } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import markup from "./help.html" with { type: "text" };

/** @param {import("../page.js").Page} page */
export function mountHelp({ shortcuts }) {
  place(markup);
  const open = () => byId("help", HTMLDialogElement).showModal();
  byId("open-help").onclick = open;
  shortcuts.set("?", open);
}
