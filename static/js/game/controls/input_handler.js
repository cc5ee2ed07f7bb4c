/** Carries out what `decide` makes of each input in a live game, and shows it beforehand. */

import { FLAG, HIDDEN, isOpen } from "../../board/cells.js";
import { describeCell } from "../../board/describe.js";
import { preferences } from "../../shared/preferences.js";
import { Announcer } from "./announcer.js";
import { decide } from "./decide.js";

/** @import { Device, InputHandler, Intent } from "../../input/input_handler.js" */
/** @import { Page } from "../page.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Tools } from "./tools.js" */

const CURSOR_MS = 50;

/** @implements {InputHandler} */
export class GameInputHandler {
  #game;
  #stage;
  #note;
  #moves;
  #tools;
  #announcer;
  /** @type {number | null} */
  #cursor = null;
  #cursorTimer = 0;
  #endPreview = () => {};

  /**
   * @param {Page} page
   * @param {{moves: Moves, tools: Tools}} parts
   */
  constructor({ game, stage, note }, { moves, tools }) {
    this.#game = game;
    this.#stage = stage;
    this.#note = note;
    this.#moves = moves;
    this.#tools = tools;
    this.#announcer = new Announcer(game);
    game.on("snapshot", () => {
      this.#cursor = null;
    });
  }

  /** @param {number | null} index */
  point(index) {
    const { marks } = this.#stage;
    if (marks.hover === index) return;
    marks.hover = index;
    this.#stage.refresh();
    this.#shareCursor(index);
    this.#inspect(index);
  }

  /** @param {number} index */
  focus(index) {
    if (!this.#game.loaded) return;
    this.#shareCursor(index);
    this.#inspect(index);
    this.#announcer.follow(index);
  }

  /** @type {InputHandler["act"]} */
  act(intent, index, device) {
    const { action, vote, reason } = this.#decide(intent, index, device);
    if (action === "ping") this.#ping(index);
    else if (action) this.#moves[action](index);
    else if (vote) this.#vote(index, vote);
    else if (reason) this.explain(reason);
    this.#inspect(index);
  }

  /** @type {Required<InputHandler>["preview"]} */
  preview(intent, index, device) {
    const { board, marks } = this.#stage;
    this.#endPreview();
    marks.pressed = [];
    this.#stage.refresh();
    if (index === null) return;
    this.#shareCursor(index);
    if (intent !== "flag") {
      marks.pressed = this.#pushedIn(intent, index, device);
    } else if (this.#decide(intent, index, device).action === "flag") {
      const flag = { on: board.at(index) !== FLAG, player: this.#game.me ?? 0 };
      this.#endPreview = board.showOptimisticFlag(index, flag);
    }
  }

  /** @param {number} index */
  canHold(index) {
    const [tap, hold] = [this.#decide("primary", index), this.#decide("flag", index)];
    // In a flagless round too, a long touch is not a dig.
    return (
      !isOpen(this.#stage.board.at(index)) && (tap.action !== hold.action || tap.vote !== hold.vote)
    );
  }

  /** @param {string} reason */
  explain(reason) {
    this.#note.flash(reason);
  }

  /**
   * @param {Intent} intent
   * @param {number} index
   * @param {Device} device
   */
  #decide(intent, index, device = "touch") {
    return decide(this.#game, { intent, index, device, tool: this.#tools.current });
  }

  /**
   * The cells that a press holds down. Around a number they go down even if its flags do not match.
   * @param {Intent} intent
   * @param {number} index
   * @param {Device} device
   */
  #pushedIn(intent, index, device) {
    const game = this.#game;
    if (!game.canMove || this.#tools.current === "ping") return [];
    const { board } = game;
    const byClick = device !== "mouse" || preferences.chording === "click";
    const chords = intent === "chord" || (byClick && isOpen(board.at(index)));
    const cells = chords && game.state.settings.flags ? board.neighbours(index) : [];
    return [index, ...cells].filter((cell) => board.at(cell) === HIDDEN);
  }

  /**
   * @param {number} index
   * @param {import("../state/votes.js").VoteKind} kind
   */
  #vote(index, kind) {
    this.#game.votes.cast(index, kind);
    this.#announcer.confirmVote(index, kind);
  }

  /** @param {number} index */
  #ping(index) {
    const { me, board, connection } = this.#game;
    this.#tools.armPing(false);
    if (me === null || connection.state !== "live") return;
    connection.signal({ type: "ping", ...board.place(index) });
    this.#stage.marks.ping({ player: me, name: this.#game.nameOf(me), index });
    this.#stage.refresh();
  }

  /**
   * On a finished board, say whose a flag or a blast was.
   * @param {number | null} index
   */
  #inspect(index) {
    const game = this.#game;
    if (!game.loaded || !game.over) return;
    const owned = index !== null && game.board.owners.has(index);
    this.#note.set("inspection", owned ? describeCell(game.board, index, game.state.players) : "");
  }

  /**
   * However fast the mouse, the server hears only its latest cell, now and then.
   * @param {number | null} index
   */
  #shareCursor(index) {
    if (this.#game.me === null || index === this.#cursor) return;
    this.#cursor = index;
    this.#cursorTimer ||= setTimeout(() => {
      this.#cursorTimer = 0;
      const { board, connection } = this.#game;
      const place = this.#cursor === null ? { row: null, col: null } : board.place(this.#cursor);
      connection.signal({ type: "cursor", ...place });
    }, CURSOR_MS);
  }
}
