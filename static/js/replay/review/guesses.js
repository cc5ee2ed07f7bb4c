/** The round's guesses and blunders: marks on the timeline, and stepping from one to the next. */

import { byId, html, setText } from "../../shared/dom.js";
import { keyed, onRender } from "../../shared/render.js";
import { t, tn } from "../../shared/words.js";
import { explainMove, highlightsOfMove } from "../verdicts.js";
import { isRisky } from "./summary.js";
import { startTrial } from "./trial.js";

/** @import { ReviewedMove } from "../../protocol.js" */
/** @import { Replay } from "../replay.js" */

// Marks that would lie on top of each other are drawn once.
const MARK_PLACES = 200;

export class Guesses {
  /** @type {ReviewedMove[]} */
  all = [];
  /** @type {ReviewedMove[]} those that passed over a safe cell, and so make a puzzle */
  missed = [];
  #replay;
  #odds;

  /**
   * @param {Replay} replay
   * @param {import("./odds.js").OddsCache} odds
   */
  constructor(replay, odds) {
    this.#replay = replay;
    this.#odds = odds;
  }

  /** @param {ReviewedMove[]} moves */
  take(moves) {
    this.all = moves.filter(isRisky);
    // An answer is checked against the odds, which are known only for the board as it really was.
    this.missed = this.all.filter((move) => move.safe_cell && move.left_out.length === 0);
  }

  /** The one that is being explained. */
  get current() {
    return this.all.find(({ move }) => move === this.#replay.spotlight?.move);
  }

  /** Whether the reader is looking for the safe cell, which is then not given away. */
  get trying() {
    return Boolean(this.#replay.spotlight?.play);
  }

  /** @param {boolean} trying */
  begin(trying) {
    const first = this.missed[0] ?? this.all[0];
    if (first) this.show(first, trying);
  }

  /**
   * To the next or the previous one, going round at the ends.
   * @param {1 | -1} way
   */
  step(way) {
    const { position } = this.#replay.timeline;
    const among = (this.trying ? this.missed : this.all).toSorted(
      (a, b) => way * (a.move - b.move),
    );
    const ahead = (/** @type {number} */ move) => way * (move - position) > 0;
    const upcoming = way > 0 && !this.current ? position : null;
    const next = among.find(({ move }) => ahead(move) || move === upcoming) ?? among[0];
    if (next) this.show(next, this.trying);
  }

  /**
   * @param {ReviewedMove} guess
   * @param {boolean} trying
   */
  show(guess, trying) {
    const replay = this.#replay;
    if (trying) return startTrial(replay, guess, this.#odds);
    replay.timeline.seek(guess.move);
    replay.explain({
      move: guess.move,
      board: guess.left_out.length ? replay.timeline.copy(guess.left_out) : undefined,
      text: () => explainMove(guess, replay.nameOf(guess.player)),
      highlights: () => highlightsOfMove(guess, replay.timeline.board),
    });
  }
}

/**
 * @param {Replay} replay
 * @param {Guesses} guesses
 */
export function mountGuesses({ play, timeline }, guesses) {
  const [back, on] = [() => guesses.step(-1), () => guesses.step(1)];
  const toggleTrial = () => {
    const { current, missed, trying } = guesses;
    if (current && missed.includes(current)) guesses.show(current, !trying);
    else if (!current && missed.length) guesses.begin(true);
  };
  byId("previous-guess").addEventListener("click", back);
  byId("next-guess").addEventListener("click", on);
  byId("try-guess").addEventListener("click", toggleTrial);
  play.shortcuts.set("b", back).set("n", on).set("t", toggleTrial);

  const share = (/** @type {ReviewedMove} */ { move }) => move / timeline.moves.length;
  const markOf = (/** @type {ReviewedMove} */ guess) =>
    `${guess.grade} ${Math.round(share(guess) * MARK_PLACES)}`;
  /** @param {ReviewedMove} guess */
  const createMark = (guess) => {
    const mark = html("i", { "data-grade": guess.grade });
    mark.style.left = `${100 * share(guess)}%`;
    mark.addEventListener("click", () => guesses.show(guess, false));
    return mark;
  };

  onRender(() => {
    const { all, current, missed, trying } = guesses;
    const marked = [...new Map(all.map((guess) => [markOf(guess), guess])).values()];
    keyed(byId("guess-marks"), marked, markOf, createMark);
    byId("guess-steps").hidden = all.length === 0;
    const among = trying ? missed : all;
    setText(
      byId("guess-position"),
      current
        ? t("Guess {number} of {all}", { number: among.indexOf(current) + 1, all: among.length })
        : tn("{n} guess", "{n} guesses", all.length),
    );
    byId("try-guess").hidden = missed.length === 0;
    byId("try-guess", HTMLButtonElement).disabled = Boolean(current && !missed.includes(current));
    setText(byId("try-guess"), trying ? t("Show me") : t("Try it"));
  });
}
