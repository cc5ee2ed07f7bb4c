/** Votes as the game page and the overlay both show them: on the board, and in words. */

import { cellName } from "../../board/cells.js";
import { drawBallotRing, drawHeatMap, drawOwnVote } from "../../draw/heat_map.js";
import { onRender, redrawIn } from "../../shared/render.js";
import { mayAnimate } from "../../shared/theme.js";
import { t, tn } from "../../shared/words.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

// Smooth enough for a ring that takes seconds, at a tenth of the cost of every frame.
const TICK_MS = 100;

/**
 * @param {Pick<Page, "game" | "stage">} page
 * @param {() => boolean} heatMap whether to draw it. The ballot's ring shows either way.
 */
export function showVotes({ game, stage }, heatMap) {
  const { votes } = game;
  stage.layers.push((brush) => {
    const { top, own } = votes;
    const shown = heatMap() ? top : [];
    stage.marks.nameTags.voted = shown.map(({ index }) => index);
    drawHeatMap(brush, game.board, shown);
    if (top.length && votes.closesIn) drawBallotRing(brush, top[0].index, ballotLeft(game));
    if (own) drawOwnVote(brush, own);
    return false;
  });
  onRender(() => votes.closesIn && redrawIn(TICK_MS));
}

/**
 * @param {Game} game
 * @param {(news: string) => void} tell of each move that the crowd makes from now on
 */
export function onCrowdMove(game, tell) {
  const nameOfMove = () => `${game.state.round} ${game.latest("votes")?.played?.ballot}`;
  // Whoever joins is told of the last move too, which is no news.
  let told = game.loaded && game.latest("votes") ? nameOfMove() : null;
  game.onMessage("votes", ({ played }) => {
    if (!game.loaded) return;
    const before = told;
    told = nameOfMove();
    if (!played || before === null || before === told) return;
    const { kind, row, col, count, voters } = played;
    const values = { cell: cellName(row, col), count, voters };
    if (kind === "dig") tell(t("The crowd dug {cell}: {count} of {voters} chose it.", values));
    else tell(t("The crowd flagged {cell}: {count} of {voters} chose it.", values));
  });
}

/**
 * The share of the ballot's time that is left. With reduced motion it goes by whole seconds.
 * @param {Game} game
 */
export function ballotLeft({ votes, state }) {
  const { closesIn } = votes;
  if (!closesIn) return 0;
  const seconds = mayAnimate() ? closesIn / 1000 : Math.ceil(closesIn / 1000);
  return Math.min(seconds / state.settings.vote_seconds, 1);
}

/**
 * The leading vote and the time left, or nothing while nobody has voted.
 * @param {Game} game
 */
export function describeLead({ votes, board }) {
  const { top, voters, closesIn } = votes;
  if (top.length === 0) return "";
  const [{ kind, index, count }] = top;
  const values = {
    cell: board.name(index),
    share: tn("{count} of {n} vote", "{count} of {n} votes", voters, { count }),
    seconds: Math.max(Math.ceil((closesIn ?? 0) / 1000), 1),
  };
  // Translators: {share} is such as "2 of 3 votes".
  if (closesIn === null && kind === "dig")
    return t("The audience says dig {cell} ({share}).", values);
  if (closesIn === null) return t("The audience says flag {cell} ({share}).", values);
  if (kind === "dig") return t("The crowd will dig {cell} in {seconds} s ({share}).", values);
  return t("The crowd will flag {cell} in {seconds} s ({share}).", values);
}
