/** The solver's verdict on a mine that was hit: in kind words, and as cells to highlight. */

import { cellName } from "../board/cells.js";
import { list, nameOf, percent } from "../shared/format.js";

/** @import { Hit, Player } from "../protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Highlights } from "../draw/marks.js" */

/**
 * @param {Hit} hit
 * @param {Player[]} players
 */
export function explainHit(hit, players) {
  const cell = cellName(hit.row, hit.col);
  const odds = `${hit.exact ? "" : "about "}${percent(hit.risk ?? 0)}`;
  switch (hit.verdict) {
    case "forced": {
      const best = percent(hit.best_risk ?? 0);
      const rest = best === percent(hit.risk ?? 0) ? "as good as any" : `against ${best} at best`;
      return {
        title: "Just bad luck",
        text: `No cell was safe, so someone had to guess. The risk at ${cell} was ${odds}, ${rest}.`,
      };
    }
    case "risk": {
      const safe = hit.safe_cell ? cellName(...hit.safe_cell) : "another cell";
      return {
        title: "A brave guess",
        text: `The risk at ${cell} was ${odds}. It is easy to miss, but ${safe} was sure to be safe.`,
      };
    }
    case "provable":
      return {
        title: "It happens to everyone",
        text: `With hindsight, ${proof(hit)} that ${cell} had to be a mine.`,
      };
    case "wrong_flag": {
      const flags = hit.wrong_flags.map(
        ([player, row, col]) => `${nameOf(players, player)}’s flag on ${cellName(row, col)}`,
      );
      return {
        title: "An honest mix-up",
        text: `The chord trusted ${list(flags)}, where there was no mine, and so it opened ${cell}.`,
      };
    }
    default:
      return {
        title: "Hard to say",
        text: `The solver could not work out whether there was a safer move than ${cell}.`,
      };
  }
}

/** @param {Hit} hit */
function proof({ because, counts_mines }) {
  const total = "the total of mines";
  if (because.length === 0) return `${counts_mines ? total : "the board"} shows`;
  const numbers = because.length > 1 ? "the ringed numbers" : "the ringed number";
  if (counts_mines) return `${numbers} and ${total} together show`;
  return `${numbers} ${because.length > 1 ? "show" : "shows"}`;
}

/**
 * @param {Hit} hit
 * @param {Board} board
 * @returns {Highlights}
 */
export function highlightsOf(hit, board) {
  const proof = [...hit.because, ...hit.wrong_flags.map(([, ...place]) => place)];
  /** @type {Highlights} */
  const highlights = proof.map(([row, col]) => [board.index(row, col), "proof"]);
  if (hit.verdict === "risk" && hit.safe_cell)
    highlights.push([board.index(...hit.safe_cell), "safe"]);
  highlights.push([board.index(hit.row, hit.col), "mine"]);
  return highlights;
}
