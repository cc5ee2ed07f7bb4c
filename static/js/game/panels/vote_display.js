/** Votes as the game page and the overlay both show them: on the board, and in words. */

import { cellName } from "../../board/cells.js";
import { drawBallotRing, drawHeatMap, drawOwnVote } from "../../draw/heat_map.js";
import { count, number } from "../../shared/format.js";
import { mayAnimate } from "../../shared/theme.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

// Smooth enough for a ring that takes seconds, at a tenth of the cost of every frame.
const TICK_MS = 100;

/**
 * @param {Pick<Page, "game" | "stage">} page
 * @param {object} options
 * @param {() => boolean} options.heatMap whether to draw it. The ring shows either way.
 * @param {() => void} options.onChange called too as a ballot's time runs
 * @param {(news: string) => void} options.onPlayed told of each move that the crowd makes
 */
export function showVotes({ game, stage }, { heatMap, onChange, onPlayed }) {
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

  let tick = 0;
  const update = () => {
    clearTimeout(tick);
    if (votes.closesIn) tick = setTimeout(update, TICK_MS);
    stage.refresh();
    onChange();
  };
  votes.onChange = update;
  game.track(() => [game.state.seq, game.state.deal, votes.open, game.role], update);

  // Whoever joins is told of the last move too, which is no news.
  /** @type {string | null} */
  let told = null;
  const nameOfMove = () => `${game.state.round} ${game.latest("votes")?.played?.ballot}`;
  if (game.loaded && game.latest("votes")) told = nameOfMove();
  game.onMessage("votes", ({ played }) => {
    if (!game.loaded) return;
    const before = told;
    told = nameOfMove();
    if (!played || before === null || before === told) return;
    const move = `${played.kind === "dig" ? "dug" : "flagged"} ${cellName(played.row, played.col)}`;
    onPlayed(`The crowd ${move}: ${number(played.count)} of ${number(played.voters)} chose it.`);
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
  const [{ kind, index, count: chose }] = top;
  const move = `${kind} ${board.name(index)}`;
  const share = `${number(chose)} of ${count(voters, "vote")}`;
  if (closesIn === null) return `The audience says ${move} (${share}).`;
  return `The crowd will ${move} in ${Math.max(Math.ceil(closesIn / 1000), 1)} s (${share}).`;
}
