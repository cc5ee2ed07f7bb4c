/** Opening and closing: the dialogs, and the side panel that is a drawer on a narrow screen. */

import { byId } from "../../shared/dom.js";

/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function mountDialogs({ shortcuts }) {
  for (const dialog of document.querySelectorAll("dialog")) {
    for (const closer of dialog.querySelectorAll("[data-close]")) {
      closer.addEventListener("click", () => dialog.close());
    }
    // A dialog's padding is its child's, so only its backdrop is the dialog itself.
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  }
  byId("open-help").addEventListener("click", openHelp);
  shortcuts.set("?", openHelp);

  const [side, opener] = [byId("side"), byId("open-side")];
  /** @param {boolean} open */
  const slide = (open) => {
    if (side.classList.contains("open") === open) return;
    side.classList.toggle("open", open);
    opener.ariaExpanded = String(open);
    byId("arena").inert = open;
    (open ? byId("close-side") : opener).focus();
  };
  opener.addEventListener("click", () => slide(!side.classList.contains("open")));
  for (const id of ["close-side", "scrim", "open-setup"]) {
    byId(id).addEventListener("click", () => slide(false));
  }
  side.addEventListener("keydown", ({ key }) => key === "Escape" && slide(false));
  matchMedia("(width > 900px)").addEventListener("change", () => slide(false));
}

function openHelp() {
  byId("help", HTMLDialogElement).showModal();
}
