/** Today's three boards, with the streak and the time until the next ones. */

import styles from "../../css/daily_boards.css" with { type: "css" };
import { gameLink } from "../net/addresses.js";
import { button, byId, html, icon, refill, setText } from "../shared/dom.js";
import { capitalised, shape } from "../shared/format.js";
import { DIFFICULTIES, RULES } from "../shared/rules.js";
import { startGame } from "../shared/start.js";
import { visitTo } from "../shared/visits.js";
import { everyMinute, nextBoards, today } from "./calendar.js";
import { begunIn, streak, winOn } from "./history.js";
import { resultWords, streakWords } from "./words.js";

/** @import { Difficulty } from "../protocol.js" */

document.adoptedStyleSheets.push(styles);

/** The page holds #daily-boards, #daily-streak, #daily-next and #daily-problem. */
export function showDailyBoards() {
  let drawn = "";
  everyMinute(() => {
    setText(byId("daily-next"), nextBoards());
    setText(byId("daily-streak"), streakWords(streak()));
    const tiles = DIFFICULTIES.map(tile);
    const looks = tiles.map(({ outerHTML }) => outerHTML).join();
    if (looks !== drawn) refill(byId("daily-boards"), tiles);
    drawn = looks;
  });
}

/**
 * The game in which this browser has begun or cleared one of today's boards, if it still has it.
 * @param {Difficulty} difficulty
 */
export function gameOn(difficulty) {
  const game = winOn(today(), difficulty)?.game ?? begunIn(today(), difficulty);
  return game && visitTo(game) ? game : null;
}

/** @param {Difficulty} difficulty */
function tile(difficulty) {
  const win = winOn(today(), difficulty);
  const game = gameOn(difficulty);
  const state = win ? resultWords(win) : "Begun: carry on";
  const face = [
    html("span", { class: "stamp", "data-status": win && "won" }, icon(win ? "flag" : "play")),
    html(
      "span",
      { class: "who" },
      html("b", {}, capitalised(difficulty), win && html("span", { class: "unseen" }, ", done")),
      " ",
      html("small", {}, win || game ? state : shape(RULES.presets[difficulty])),
    ),
  ];
  const looks = { id: `daily-${difficulty}`, class: "entry" };
  return html(
    "li",
    {},
    game
      ? html("a", { ...looks, href: gameLink(game) }, ...face)
      : button(looks, () => start(difficulty, "?start"), ...face),
    button(
      { id: `daily-${difficulty}-crew`, class: "button small" },
      () => start(difficulty, "?invite"),
      icon("crew"),
      "Invite",
      html("span", { class: "unseen" }, ` a crew to the daily ${difficulty} board`),
    ),
  );
}

/**
 * @param {Difficulty} difficulty
 * @param {string} query what the game's page does first
 */
async function start(difficulty, query) {
  const refusal = await startGame({ daily: true, difficulty }, query);
  setText(byId("daily-problem"), refusal?.message ?? "");
  if (refusal) byId("daily-problem").scrollIntoView({ block: "nearest" });
}
