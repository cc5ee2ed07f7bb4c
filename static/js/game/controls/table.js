/** A live game, as the playing layer sees it. */

import { FLAG } from "../../board/cells.js";
import { t } from "../../shared/words.js";

/** @import { Ballot, Table } from "../../play/table.js" */
/** @import { Signal } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

/**
 * @param {Game} game
 * @returns {Table}
 */
export function tableOf(game) {
  const { connection } = game;
  const ballot = ballotOf(game);
  return {
    move: (move) => connection.command({ ...move, deal: game.state.deal }),
    // The line under the board counts a stun down already.
    whyNot: () => whyNotYet(game) ?? (game.stunnedFor(game.me) ? "" : null),
    nameOf: (player) => game.nameOf(player),
    signal(type, place) {
      if (game.me !== null) connection.signal(/** @type {Signal} */ ({ type, ...place }));
    },
    get over() {
      return !game.loaded || game.over;
    },
    get flagless() {
      return game.loaded && !game.state.settings.flags;
    },
    get me() {
      return game.me;
    },
    get alone() {
      return game.loaded && game.alone && game.presence.watchers === 0;
    },
    get ballot() {
      return game.me === null ? ballot : null;
    },
    get firstDig() {
      if (game.state.started_at !== null) return null;
      return game.state.settings.no_guess ? "slow" : "wait";
    },
  };
}

/**
 * What keeps a seated player from the board of a round that is not over, if anything.
 * @param {Game} game
 */
export function whyNotYet({ awaitingStart, startsIn, sidelined }) {
  if (awaitingStart) return t("The board opens when the round is started.");
  if (sidelined === "out") return t("Your team is out of lives. The race goes on without it.");
  if (sidelined) return t("You are not in this race. You can join the next one.");
  return startsIn ? t("Not yet: wait for the end of the countdown.") : null;
}

/**
 * @param {Game} game
 * @returns {Ballot}
 */
function ballotOf(game) {
  return {
    cast: (kind, index) => game.votes.cast(index, kind),
    whyNot(kind, index) {
      const { votes, board, state, connection } = game;
      if (!votes.open) {
        if (state.settings.knocking) return t("You are watching. To play, ask for a seat.");
        return t("You are watching. To play, ask for the invite link.");
      }
      if (connection.state !== "live") return t("Not connected, so that vote was not sent.");
      if (votes.accepts(index, kind)) return null;
      if (board.at(index) !== FLAG) return t("Vote on a hidden cell.");
      return t("{cell} has a flag already.", { cell: board.name(index) });
    },
  };
}
