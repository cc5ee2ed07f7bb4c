/** Closing any dialog, whenever it was built, and opening the help. */

import { byId } from "../../shared/dom.js";

/** @param {import("../page.js").Page} page */
export function mountDialogs({ shortcuts }) {
  addEventListener("click", ({ target }) => {
    if (target instanceof Element) target.closest("[data-close]")?.closest("dialog")?.close();
  });
  // A dialog's padding is its child's, so only its backdrop is the dialog itself.
  addEventListener("mousedown", ({ target }) => {
    if (target instanceof HTMLDialogElement) target.close();
  });
  byId("open-help").addEventListener("click", openHelp);
  shortcuts.set("?", openHelp);
}

function openHelp() {
  byId("help", HTMLDialogElement).showModal();
}
