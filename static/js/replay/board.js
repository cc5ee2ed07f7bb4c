/** What lies on and under a replay's board: the last move, or the one that is being explained. */

import { byId, setText } from "../shared/dom.js";
import { onRender, redraw } from "../shared/render.js";
import { caption } from "./captions.js";

/** @param {import("./replay.js").Replay} replay */
export function mountBoard(replay) {
  const { stage, note, play, timeline } = replay;
  note.offer("explanation", () => replay.spotlight?.text());
  note.offer("tip", () => caption(timeline, replay.report.players));
  scrollPageFromBoard(stage);
  for (const name of ["pointermove", "pointerleave"]) stage.element.addEventListener(name, redraw);

  onRender(() => {
    const { spotlight, lastCell: index } = replay;
    const player = timeline.moves[timeline.position - 1]?.player;
    const moved = index !== null && !spotlight;
    stage.marks.cursors = moved ? [{ player, name: replay.nameOf(player), index }] : [];
    stage.marks.highlights = spotlight?.highlights() ?? [];
    setText(byId("inspection"), play.inspected === null ? "" : play.describe(play.inspected));
    // An explanation is spoken by the note itself, and a playing replay would never stop talking.
    byId("note").ariaLive = replay.playing || spotlight ? "off" : "polite";
  });
}

/**
 * A board that fits has nothing to pan, so a finger on it scrolls the page.
 * @param {import("../draw/stage.js").Stage} stage
 */
function scrollPageFromBoard({ element, camera }) {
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
