/** What the solver makes of a hit or a guess: in kind words, and as cells to highlight. */

import { cellName } from "../board/cells.js";
import { nameOf, percent } from "../shared/format.js";
import { t, tn } from "../shared/words.js";

/** @import { Hit, Player, ReviewedMove } from "../protocol.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Highlights } from "../draw/marks.js" */

/**
 * Each text names the mine first, since a small screen may cut it short.
 * @param {Hit} hit
 * @param {Player[]} players
 */
export function explainHit(hit, players) {
  const cell = cellName(hit.row, hit.col);
  switch (hit.verdict) {
    case "forced":
      return { title: t("Just bad luck"), text: forced(hit, cell) };
    case "risk":
      return { title: t("A brave guess"), text: needless(hit, cell) };
    case "provable":
      return { title: t("It happens to everyone"), text: provable(hit, cell) };
    case "wrong_flag":
      return { title: t("An honest mix-up"), text: mixUp(hit, cell, players) };
    default:
      return { title: t("Hard to say"), text: unknown(cell) };
  }
}

/**
 * @param {ReviewedMove} move one that was not sure
 * @param {string} name its player's
 */
export function explainMove(move, name) {
  const cell = cellName(...move.cell);
  const explain = { forced, needless, blunder: provable }[/** @type {string} */ (move.grade)];
  return sentences(
    t("{name} dug {cell}.", { name, cell }),
    explain ? explain(move, cell) : unknown(cell),
    move.left_out.length > 0 && t("Teammates’ moves of the last second are left out."),
  );
}

/** @typedef {(judged: Hit | ReviewedMove, cell: string) => string} Explain */

/** @type {Explain} */
const forced = (judged, cell) => {
  const best = percent(judged.best_risk ?? 0);
  return sentences(
    risk(judged, cell),
    best === percent(judged.risk ?? 0)
      ? t("Someone had to guess, and no cell was safer.")
      : t("Someone had to guess, at {best} or more.", { best }),
  );
};

/** @type {Explain} */
const needless = (judged, cell) =>
  sentences(
    risk(judged, cell),
    judged.safe_cell && t("{cell} was sure to be safe.", { cell: cellName(...judged.safe_cell) }),
    evidence(judged),
  );

/** @type {Explain} */
const provable = (judged, cell) =>
  sentences(t("With hindsight, {cell} had to be a mine.", { cell }), evidence(judged));

/** @type {Explain} */
const risk = ({ risk, exact }, cell) => {
  const values = { cell, risk: percent(risk ?? 0) };
  if (exact) return t("The risk at {cell} was {risk}.", values);
  return t("The risk at {cell} was about {risk}.", values);
};

/**
 * @param {Hit} hit
 * @param {string} cell
 * @param {Player[]} players
 */
function mixUp({ wrong_flags }, cell, players) {
  const flags = wrong_flags.map(([player, row, col]) =>
    t("{name}’s flag on {cell} had no mine under it.", {
      name: nameOf(players, player),
      cell: cellName(row, col),
    }),
  );
  return sentences(t("A chord opened {cell}.", { cell }), ...flags);
}

/** @param {string} cell */
function unknown(cell) {
  return t("The solver could not work out whether there was a safer move than {cell}.", { cell });
}

/** @param {Hit | ReviewedMove} judged */
export function evidence({ because: { length }, counts_mines }) {
  if (length === 0) return counts_mines ? t("The total of mines shows it.") : "";
  if (!counts_mines)
    return tn("The ringed number shows it.", "The ringed numbers show it.", length);
  return tn(
    "The ringed number and the total of mines show it.",
    "The ringed numbers and the total of mines show it.",
    length,
  );
}

/** @param {(string | false | null)[]} said whole sentences */
export function sentences(...said) {
  return said.filter(Boolean).join(" ");
}

/**
 * @param {Hit} hit
 * @param {Board} board
 * @returns {Highlights}
 */
export function highlightsOf(hit, board) {
  const highlights = rings([...hit.because, ...hit.wrong_flags.map(([, ...at]) => at)], board);
  if (hit.verdict === "risk" && hit.safe_cell) {
    highlights.push([board.index(...hit.safe_cell), "safe"]);
  }
  return [...highlights, [board.index(hit.row, hit.col), "mine"]];
}

/**
 * @param {ReviewedMove} move
 * @param {Board} board
 * @returns {Highlights}
 */
export function highlightsOfMove({ grade, cell, safe_cell, because }, board) {
  const highlights = rings(grade === "unknown" ? [] : because, board);
  if (grade === "needless" && safe_cell) highlights.push([board.index(...safe_cell), "safe"]);
  return [...highlights, [board.index(...cell), grade === "blunder" ? "mine" : "guess"]];
}

/**
 * @param {number[][]} places
 * @param {Board} board
 * @returns {Highlights}
 */
export function rings(places, board) {
  return places.map(([row, col]) => [board.index(row, col), "proof"]);
}
