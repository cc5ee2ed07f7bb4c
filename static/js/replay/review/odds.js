/** The switch that shows every hidden cell's chance of a mine, at any move. */

import { FLAG, HIDDEN } from "../../board/cells.js";
import { drawOdds } from "../../draw/odds.js";
import { fetchOdds } from "../../net/api.js";
import { byId, setText } from "../../shared/dom.js";
import { percent } from "../../shared/format.js";
import { onRender, redraw } from "../../shared/render.js";
import { t } from "../../shared/words.js";

/** @import { Odds } from "../../protocol.js" */
/** @import { Replay } from "../replay.js" */

const MOST_KEPT = 50;
// Scrubbing or playing passes many moves a second, and each request is work for the solver.
const REST_MS = 200;

export class OddsCache {
  /** @type {Map<number, Odds>} by move, oldest first */
  known = new Map();
  #replay;

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
  }

  /**
   * @param {number} move
   * @returns {ReturnType<typeof fetchOdds>}
   */
  async before(move) {
    const value = this.known.get(move);
    if (value) return { value };
    const { game, report } = this.#replay;
    const reply = await fetchOdds(game, report.round, move, report.race?.team);
    if (reply.value) this.known.set(move, reply.value);
    if (this.known.size > MOST_KEPT) this.known.delete([...this.known.keys()][0]);
    return reply;
  }
}

/**
 * @param {Replay} replay
 * @param {OddsCache} cache
 */
export function mountOdds(replay, cache) {
  const { timeline, stage, play, note } = replay;
  const toggle = byId("show-odds", HTMLInputElement);
  let asking = false;
  // The last position has no next move, and the odds are those of the timeline's own board.
  const wanted = () =>
    toggle.checked && timeline.position < timeline.moves.length && !replay.spotlight?.board;
  const shown = () => (wanted() ? cache.known.get(timeline.position) : undefined);

  const ask = async () => {
    asking = true;
    const { problem } = await cache.before(timeline.position);
    if (problem) toggle.checked = false;
    note.report(problem ?? null);
    redraw();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
    asking = false;
    redraw();
  };

  toggle.addEventListener("change", () => {
    if (toggle.checked && timeline.position === timeline.moves.length) {
      replay.goTo(timeline.position - 1);
    }
  });
  play.shortcuts.set("o", () => toggle.click());
  stage.layers.push((brush) => {
    const odds = shown();
    if (odds) drawOdds(brush, stage.board, odds.probability);
    return false;
  });

  onRender(() => {
    if (wanted() && !shown() && !asking) ask();
    toggle.disabled = Boolean(replay.spotlight?.board);
    setText(byId("cell-odds"), inWords(shown(), stage.board, play.inspected));
  });
}

/**
 * @param {Odds | undefined} odds
 * @param {import("../../board/board.js").Board} board
 * @param {number | null} index
 */
function inWords(odds, board, index) {
  if (!odds || index === null || ![HIDDEN, FLAG].includes(board.at(index))) return "";
  const { row, col } = board.place(index);
  const risk = percent(odds.probability[row][col]);
  return odds.exact ? t("{risk} risk", { risk }) : t("about {risk} risk", { risk });
}
