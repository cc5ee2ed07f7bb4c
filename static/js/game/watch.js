/** A game on a stage that takes no input: the overlay's, and each board beside a watcher's own. */

import { Cursors } from "./controls/cursors.js";
import { Game } from "./state/game.js";

const SILENT = { flash() {} };

/**
 * Returns the game, with its connection not yet started.
 * @param {import("../draw/stage.js").Stage} stage
 * @param {string} id
 * @param {number | null} team whose board to show in a race
 * @param {object} [hello] more to say hello with
 */
export function watchOn(stage, id, team, hello = {}) {
  const game = new Game(id, { hello, confirm() {} });
  game.team = team;
  game.on("snapshot", () => stage.show(game.board));
  game.on("diff", (_, changed) => stage.animate(changed, null));
  new Cursors(game, stage, SILENT);
  return game;
}
