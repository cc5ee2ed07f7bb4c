/** A board that fits has nothing to pan, so a finger on it scrolls the page. */

/** @import { Stage } from "../draw/stage.js" */

/** @param {Stage} stage */
export function scrollPageFromBoard({ element, camera }) {
  // A browser reads touch-action as the finger lands, so it must be right beforehand.
  const follow = () => element.classList.toggle("fits", !camera.overflows);
  new MutationObserver(follow).observe(element, { attributeFilter: ["data-view"] });
  // The board's own listener would cancel the touch, and the scrolling with it.
  element.parentElement?.addEventListener(
    "touchstart",
    (event) => camera.overflows || event.touches.length > 1 || event.stopPropagation(),
    { capture: true, passive: true },
  );
}
