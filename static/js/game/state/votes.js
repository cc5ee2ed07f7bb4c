/** The audience's votes as they stand, and this watcher's own, which the server does not repeat. */

import { FLAG, HIDDEN } from "../../board/cells.js";

/** @import { Game } from "./game.js" */

/** @typedef {"dig" | "flag"} VoteKind */
/** @typedef {{index: number, kind: VoteKind, count: number}} CellVotes */

const LISTED = 32;
// Totals that are sent this long after a vote have it in them, from whichever process.
const COUNTED_MS = 2000;
const ADVICE_MS = 30_000;

export class Votes {
  #game;
  /** @type {{index: number, kind: VoteKind, at: number} | null} known from the server's receipt */
  #own = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.onMessage("receipt", ({ row, col, kind, counted }) => {
      const index = game.board.index(row, col);
      this.#own = counted ? { index, kind, at: performance.now() } : null;
    });
    game.onMessage("welcome", () => this.#withdraw());
    game.on("snapshot", (before) => {
      const { deal, settings } = game.state;
      if (before?.deal !== deal || before.settings.audience !== settings.audience) this.#withdraw();
    });
    game.on("diff", ({ deal, by = [] }, changed) => {
      if (!this.#own) return;
      const played = game.state.players.some(({ id, crowd }) => crowd && by.includes(id));
      if (deal || played || game.over || changed.includes(this.#own.index)) this.#withdraw();
    });
    // A vote that was counted may still give way, when its address is full on another process.
    game.onMessage("votes", ({ top }) => {
      const own = this.#own;
      if (!own || top.length >= LISTED || performance.now() - own.at < COUNTED_MS) return;
      const counted = this.top.some(({ index, kind }) => index === own.index && kind === own.kind);
      if (!counted) this.#withdraw();
    });
  }

  /** Whether this round takes votes now. */
  get open() {
    if (!this.#game.loaded || this.#game.over) return false;
    const { audience, teams, daily } = this.#game.state.settings;
    return audience !== "watch" && !teams && !daily;
  }

  get own() {
    if (!this.#own || !this.#known) return null;
    const advises = this.#game.state.settings.audience === "advise";
    return advises && performance.now() - this.#own.at > ADVICE_MS ? null : this.#own;
  }

  get voters() {
    return this.#totals?.voters ?? 0;
  }

  /**
   * Most votes first. Totals lag behind the board, so cells that have opened since are left out.
   * @returns {CellVotes[]}
   */
  get top() {
    const { board } = this.#game;
    return (this.#totals?.top ?? [])
      .map(({ row, col, kind, count }) => ({ index: board.index(row, col), kind, count }))
      .filter(({ index, kind }) => this.accepts(index, kind));
  }

  /** Milliseconds until the crowd's move, or null if no ballot is open. */
  get closesIn() {
    const at = this.#totals?.closes_at;
    return at ? Math.max(at - this.#game.connection.now, 0) : null;
  }

  /**
   * @param {number} index
   * @param {VoteKind} kind
   */
  accepts(index, kind) {
    const symbol = this.#game.board.cells[index];
    return symbol === HIDDEN || (symbol === FLAG && kind === "dig");
  }

  /**
   * @param {number} index
   * @param {VoteKind} kind
   */
  cast(index, kind) {
    const { board, state, connection } = this.#game;
    const { deal } = state;
    connection.signal({ type: "vote", deal, kind, ...board.place(index), receipt: true });
  }

  /** Without a connection nothing is known, and a ballot may have gone with its server. */
  get #known() {
    return this.open && this.#game.connection.state === "live";
  }

  get #totals() {
    const totals = this.#game.latest("votes");
    return this.#known && totals?.deal === this.#game.state.deal ? totals : undefined;
  }

  #withdraw() {
    this.#own = null;
  }
}
