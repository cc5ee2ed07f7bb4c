/** This browser's bests and its history of daily wins. */

import { byId, setText } from "../shared/dom.js";
import { difficultyName } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender } from "../shared/render.js";
import { DIFFICULTIES } from "../shared/rules.js";
import { number } from "../shared/words.js";
import { dateName } from "./calendar.js";
import { best, wins } from "./history.js";
import { minesHit, resultTime, tableName } from "./words.js";

/** @import { Difficulty } from "../protocol.js" */
/** @import { Win } from "./history.js" */

export function showOwnResults() {
  let wanted = 10;
  byId("more-history").onclick = () => (wanted *= 4);
  onRender(() => {
    const all = wins();
    const boardOf = (/** @type {Win} */ win) => win.date + win.difficulty;
    keyed(byId("bests"), DIFFICULTIES, String, () => copy("best-row"), drawBests);
    keyed(byId("history"), all.slice(0, wanted), boardOf, () => copy("history-row"), drawWin);
    byId("history-table").hidden = all.length === 0;
    byId("no-history").hidden = all.length > 0;
    byId("more-history").hidden = all.length <= wanted;
  });
}

/**
 * @param {HTMLElement} row
 * @param {Difficulty} difficulty
 */
function drawBests(row, difficulty) {
  const [name, ...cells] = row.children;
  setText(name, difficultyName(difficulty));
  [best(difficulty, "solo"), best(difficulty, "team")].forEach((win, at) => {
    const [time, mines] = cells[at].children;
    setText(time, win ? resultTime(win.milliseconds) : "–");
    setText(mines, win ? minesHit(win.mines) : "");
  });
}

/**
 * @param {HTMLElement} row
 * @param {Win} win
 */
function drawWin(row, win) {
  const cells = [
    dateName(win.date),
    tableName(win),
    number(win.mines),
    resultTime(win.milliseconds),
  ];
  for (const [at, text] of cells.entries()) setText(row.children[at], text);
}
