/** A missed move as a puzzle: the reader looks for a safe cell, on a copy of the board. */

import { percent } from "../../shared/format.js";
import { t } from "../../shared/words.js";
import { evidence, rings, sentences } from "../verdicts.js";

/** @import { Highlights } from "../../draw/marks.js" */
/** @import { ReviewedMove } from "../../protocol.js" */

/**
 * @param {import("../replay.js").Replay} replay
 * @param {ReviewedMove} guess one with a `safe_cell`
 * @param {import("./odds.js").OddsCache} odds
 */
export function startTrial(replay, guess, odds) {
  replay.timeline.seek(guess.move);
  const board = replay.timeline.copy([]);
  const safeCell = board.index(...(guess.safe_cell ?? guess.cell));
  /** @type {{index: number, risk: number} | null} */
  let answer = null;
  // The review has a proof of one safe cell. Any other is right too, but comes without rings.
  const proved = () => answer?.index === safeCell && guess.grade !== "blunder";

  /** @type {import("../../play/table.js").Table["move"]} */
  const play = async (move) => {
    const index = board.index(move.row, move.col);
    if (move.type === "flag") board.patch([[index, move.on ? "F" : "#"]]);
    if (move.type === "chord") replay.note.flash(t("Dig one cell that is sure to be safe."));
    if (move.type !== "reveal") return null;
    const { value, problem } = await odds.before(guess.move);
    if (value) answer = { index, risk: value.probability[move.row][move.col] };
    return problem ?? null;
  };

  const text = () => {
    if (!answer) return t("Dig one cell that is sure to be safe.");
    const values = { cell: board.name(answer.index), risk: percent(answer.risk) };
    if (answer.risk === 1) return t("{cell} has to be a mine. Try another cell.", values);
    if (answer.risk > 0) return t("The risk at {cell} is {risk}. Try another cell.", values);
    return sentences(t("Right! {cell} is sure to be safe.", values), proved() && evidence(guess));
  };

  /** @returns {Highlights} */
  const highlights = () => {
    if (!answer) return [];
    const role = answer.risk === 0 ? "safe" : answer.risk === 1 ? "mine" : "guess";
    return [...rings(proved() ? guess.because : [], board), [answer.index, role]];
  };

  const needed = [guess.cell, ...guess.because].map((cell) => board.index(...cell));
  replay.explain({ move: guess.move, board, play, text, highlights }, [...needed, safeCell]);
  replay.play.keys.place(needed[0]);
  replay.stage.element.focus({ preventScroll: true });
}
