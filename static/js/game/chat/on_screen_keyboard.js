/**
 * A phone's keyboard covers the page without resizing it, and the browser then pushes the board
 * off the top. This fits the page into what is left, by the class `typing`.
 */

import { byId } from "../../shared/dom.js";

// More than a toolbar that slides in.
const SMALLEST_KEYBOARD_PX = 120;

/** @param {HTMLInputElement} field */
export function fitAboveKeyboard(field) {
  const [view, root] = [visualViewport, document.documentElement];
  if (!view) return;
  const fit = () => {
    const covered = root.clientHeight - view.height * view.scale;
    const typing = document.activeElement === field && covered > SMALLEST_KEYBOARD_PX;
    root.classList.toggle("typing", typing);
    document.body.style.top = typing ? `${view.offsetTop}px` : "";
    document.body.style.height = typing ? `${view.height}px` : "";
  };
  view.addEventListener("resize", fit);
  view.addEventListener("scroll", fit);
  field.addEventListener("focus", fit);

  // People tap the board to put the keyboard away, and the stage takes no press meanwhile.
  byId("table").addEventListener("click", ({ target }) => {
    if (root.classList.contains("typing") && target === byId("arena")) field.blur();
  });
}
