/** A finished round's review, in one line. It praises by name, and leaves blame to the replay. */

import { replayLink } from "../../net/addresses.js";
import { fetchReview } from "../../net/api.js";
import { faultless, reviewLine, summarise } from "../../replay/review/summary.js";
import { byId, setText } from "../../shared/dom.js";
import { redraw } from "../../shared/render.js";
import { t, tn } from "../../shared/words.js";
import { namesOf } from "../crew/seats.js";

/** @import { GameState } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

// The server reviews no larger board.
const MAX_CELLS = 10_000;
// Whoever plays again at once would not read it, so the solver is spared the work.
const WAIT_MS = 800;

export class Review {
  /** It is empty until the server has answered. */
  line = () => "";
  /** @type {number[]} */
  #praised = [];
  #game;
  #round;
  #team;

  /** @param {Game} game whose round has just ended */
  constructor(game) {
    const { round, settings } = game.state;
    this.#game = game;
    this.#round = round;
    this.#team = game.myTeam?.team;
    // Only players ask, since a crowd of watchers would all ask in the same moment.
    const asks = game.me !== null && settings.rows * settings.cols <= MAX_CELLS;
    if (asks) setTimeout(() => game.state.round === round && this.#fetch(), WAIT_MS);
  }

  /** @param {GameState} state how the round ended */
  draw(state) {
    const game = this.#game;
    const link = byId("review", HTMLAnchorElement);
    link.href = `${replayLink(game.id, this.#round, this.#team)}#review`;
    setText(link, this.line() || t("Review the round"));
    const praised = state.points.length > 1 ? this.#praised : [];
    const names = namesOf(game, praised);
    const praise = tn(
      "{names} never guessed without need.",
      "{names} never guessed without need.",
      praised.length,
      { names },
    );
    setText(byId("praise"), names && praise);
  }

  async #fetch() {
    const { value } = await fetchReview(this.#game.id, this.#round, this.#team);
    if (!value) return;
    const summary = summarise(value.moves);
    this.line = () => (summary.players.size > 0 ? reviewLine(summary) : "");
    this.#praised = faultless(value.moves);
    redraw();
  }
}
