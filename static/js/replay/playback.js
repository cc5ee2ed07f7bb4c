/** Play, pause, step, scrub and speed. */

import { byId, setText } from "../shared/dom.js";
import { clockTime } from "../shared/format.js";
import { onRender } from "../shared/render.js";
import { t, tc } from "../shared/words.js";

/** @import { Replay } from "./replay.js" */

// Long thoughts and coffee breaks are cut to this.
const LONGEST_PAUSE_MS = 2000;
const FIRST_PAUSE_MS = 400;

let frame = 0;

/** @param {Replay} replay */
export function mountPlayback(replay) {
  const { timeline } = replay;
  const { shortcuts } = replay.play;
  const scrubber = byId("scrubber", HTMLInputElement);
  const toggle = () => (replay.playing ? replay.goTo(timeline.position) : start(replay));
  const back = () => replay.goTo(timeline.position - 1);
  const forward = () => replay.goTo(timeline.position + 1);
  scrubber.max = String(timeline.moves.length);
  scrubber.addEventListener("input", () => replay.goTo(scrubber.valueAsNumber));
  byId("play").addEventListener("click", toggle);
  byId("back").addEventListener("click", back);
  byId("forward").addEventListener("click", forward);
  shortcuts.set(",", back).set(".", forward);

  onRender(() => {
    const { position, moves } = timeline;
    const words = t("Move {position} of {moves}", { position, moves: moves.length });
    scrubber.value = String(position);
    scrubber.ariaValueText = words;
    setText(byId("position"), words);
    setText(byId("clock"), clockTime(timeline.timeAt(position)));
    byId("play").title = replay.playing ? tc("a replay", "Pause") : tc("a replay", "Play");
    byId("play-icon").className = `icon icon-${replay.playing ? "pause" : "play"}`;
    // On a board that the reader plays on, Space digs, as it does in a game.
    if (replay.spotlight?.play) shortcuts.delete(" ");
    else shortcuts.set(" ", toggle);
  });
}

/** @param {Replay} replay */
function start(replay) {
  const { timeline } = replay;
  const { moves } = timeline;
  const pauseBefore = (/** @type {number} */ move) =>
    move ? Math.min(moves[move].at - moves[move - 1].at, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
  let [before, credit] = [performance.now(), 0];
  const advance = (/** @type {number} */ now) => {
    if (!replay.playing) return;
    const speed = Number(byId("speed", HTMLSelectElement).value);
    credit += Math.min(now - before, LONGEST_PAUSE_MS) * speed;
    before = now;
    let position = timeline.position;
    while (position < moves.length && credit >= pauseBefore(position)) {
      credit -= pauseBefore(position++);
    }
    if (position === moves.length) return replay.goTo(position);
    if (position !== timeline.position) replay.seek(position);
    frame = requestAnimationFrame(advance);
  };
  replay.seek(timeline.position === moves.length ? 0 : timeline.position);
  replay.playing = true;
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(advance);
}
