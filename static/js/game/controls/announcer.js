/** What a screen reader hears: the focused cell, and now and then a summary of teammates' moves. */

import { EXPLODED, FLAG } from "../../board/cells.js";
import { describeCell } from "../../board/describe.js";
import { byId, setText } from "../../shared/dom.js";
import { count, list } from "../../shared/format.js";

/** @import { Diff, GameState } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

const SUMMARY_MS = 5000;
const MAX_NAMED = 3;

export class Announcer {
  #game;
  /** @type {number | null} */
  #focused = null;
  #activity = noActivity();
  #timer = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.on("snapshot", (before) => {
      if (before?.round === game.state.round) return;
      this.#focused = null;
      setText(byId("spoken-cell"), "");
      this.#activity = noActivity();
      if (before) setText(byId("spoken-team"), `Round ${game.state.round} has begun.`);
    });
    game.on("diff", (diff, changed, before) => {
      this.#gather(diff, changed, before);
      if (this.#focused === null) return;
      const opened = before.safe_left - game.state.safe_left;
      const mine = diff.by?.length === 1 && diff.by[0] === game.me;
      if (mine && (opened > 1 || (opened && !changed.includes(this.#focused)))) {
        this.#speakCell(this.#focused, `. ${count(opened, "cell")} opened.`);
      } else if (changed.includes(this.#focused)) this.#speakCell(this.#focused);
    });
  }

  /** @param {number} index */
  follow(index) {
    this.#focused = index;
    this.#speakCell(index);
  }

  /**
   * @param {number} index
   * @param {string} kind
   */
  confirmVote(index, kind) {
    this.#speakCell(index, `. You voted to ${kind} it.`);
  }

  /** @param {number} index */
  #speakCell(index, more = "") {
    const { board, state } = this.#game;
    setText(byId("spoken-cell"), describeCell(board, index, state.players) + more);
  }

  /**
   * @param {Diff} diff
   * @param {number[]} changed
   * @param {GameState} before
   */
  #gather(diff, changed, before) {
    const { board, state, me } = this.#game;
    const others = diff.by?.filter((player) => player !== me) ?? [];
    if (others.length === 0 || changed.length === 0) return;
    const activity = this.#activity;
    for (const player of others) activity.movers.add(player);
    activity.opened += before.safe_left - state.safe_left;
    for (const [index, player] of diff.new_owners ?? []) {
      if (player !== me && board.cells[index] === FLAG) activity.flagged++;
      if (player !== me && board.cells[index] === EXPLODED) activity.hit++;
    }
    this.#timer ||= setTimeout(() => this.#summarise(), SUMMARY_MS);
  }

  #summarise() {
    const { movers, opened, flagged, hit } = this.#activity;
    this.#activity = noActivity();
    this.#timer = 0;
    const actions = [
      opened ? `opened ${count(opened, "cell")}` : "",
      flagged ? `set ${count(flagged, "flag")}` : "",
      hit ? `hit ${count(hit, "mine")}` : "",
    ].filter(Boolean);
    if (actions.length === 0) return;
    const names = [...movers].map((player) => this.#game.nameOf(player));
    const who = names.length > MAX_NAMED ? count(names.length, "player") : list(names);
    const left = count(this.#game.state.safe_left, "safe cell");
    setText(byId("spoken-team"), `${who} ${list(actions)}. ${left} to go.`);
  }
}

function noActivity() {
  return { movers: /** @type {Set<number>} */ (new Set()), opened: 0, flagged: 0, hit: 0 };
}
