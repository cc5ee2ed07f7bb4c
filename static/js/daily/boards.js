/** Today's three boards, with the streak and the time until the next ones. */

import { gameLink } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { dailyTitle, difficultyName, shape } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender, redraw } from "../shared/render.js";
import { DIFFICULTIES, RULES } from "../shared/rules.js";
import { startGame, startNews } from "../shared/start.js";
import { visitTo } from "../shared/visits.js";
import { t, worded } from "../shared/words.js";
import { nextBoards, today } from "./calendar.js";
import { begun, streak, winOn } from "./history.js";
import { resultWords, streakWords } from "./words.js";

/** @import { Difficulty, Problem } from "../protocol.js" */

/** @type {Problem | null} */
let refusal = null;

export function showDailyBoards() {
  onRender(() => {
    setText(byId("daily-next"), nextBoards());
    setText(byId("daily-streak"), streakWords(streak()));
    setText(byId("daily-problem"), refusal ? worded(refusal) : startNews({ daily: true }));
    byId("daily-problem").classList.toggle("error", refusal !== null);
    keyed(byId("daily-boards"), DIFFICULTIES, (difficulty) => difficulty, makeTile, drawTile);
  });
}

/**
 * The game in which this browser has begun or cleared one of today's boards, if it still has it.
 * @param {Difficulty} difficulty
 */
export function gameOn(difficulty) {
  const latest = winOn(today(), difficulty) ?? begun()[difficulty];
  return latest?.date === today() && visitTo(latest.game) ? latest.game : null;
}

/** @param {Difficulty} difficulty */
function makeTile(difficulty) {
  const tile = copy("board-tile");
  const [play, invite] = tile.querySelectorAll("button");
  [play.id, invite.id] = [`daily-${difficulty}`, `daily-${difficulty}-crew`];
  play.onclick = () => {
    const game = gameOn(difficulty);
    return game ? location.assign(gameLink(game)) : start(difficulty, "?start");
  };
  invite.onclick = () => start(difficulty, "?invite");
  return tile;
}

/**
 * @param {HTMLElement} tile
 * @param {Difficulty} difficulty
 */
function drawTile(tile, difficulty) {
  const [stamp, icon, name, detail, invite] = tile.querySelectorAll(
    ".stamp, .stamp > .icon, b, small, .button",
  );
  const win = winOn(today(), difficulty);
  const unfinished = gameOn(difficulty) ? t("Begun: carry on") : shape(RULES.presets[difficulty]);
  if (win) stamp.setAttribute("data-status", "won");
  else stamp.removeAttribute("data-status");
  icon.className = `icon icon-${win ? "flag" : "play"}`;
  setText(name, difficultyName(difficulty));
  setText(detail, win ? resultWords(win) : unfinished);
  invite.ariaLabel = t("Invite a crew: {board}", { board: dailyTitle(difficulty) });
}

/**
 * @param {Difficulty} difficulty
 * @param {string} query what the game's page does first
 */
async function start(difficulty, query) {
  refusal = null;
  refusal = await startGame({ daily: true, difficulty }, query);
  redraw();
}
