/** The world as the playing layer sees it, and its three rules, each told when it matters. */

import { FLAG, HIDDEN, UNSEEN } from "../board/cells.js";
import { t } from "../shared/words.js";

/** @import { MoveKind, Table } from "../play/table.js" */
/** @import { World } from "./world.js" */

/** @implements {Table} */
export class WorldTable {
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  get over() {
    return this.#world.summary?.status === "won";
  }

  get me() {
    return this.#world.seat?.player ?? null;
  }

  get alone() {
    return this.me === null || (this.#world.summary?.diggers ?? 0) < 2;
  }

  /** @type {Required<Table>["move"]} */
  move(move) {
    return this.#world.move(move);
  }

  /**
   * @param {MoveKind} kind
   * @param {number} index
   */
  whyNot(kind, index) {
    const { land, stunnedFor } = this.#world;
    const symbol = land.at(index);
    if (stunnedFor) return "";
    if (symbol === UNSEEN) return t("This part of the world has not arrived yet.");
    if (kind === "chord") return null;
    if (symbol === FLAG) return t("Every flag here is true, and stays for good.");
    if (symbol !== HIDDEN || land.withinReach(index)) return null;
    return t("Dig next to open ground: the lighter cells are within reach.");
  }

  /** @param {number} player */
  nameOf(player) {
    const { seat, nearby, summary } = this.#world;
    if (player === seat?.player) return seat.name;
    const leader = summary?.leaders.find((each) => each.player === player);
    return leader?.name ?? nearby.cursors.find(([id]) => id === player)?.[1] ?? null;
  }

  /** @type {Required<Table>["signal"]} */
  signal(type, place) {
    // Someone who only looks has no cursor.
    if (this.me !== null) this.#world.connection.signal(/** @type {any} */ ({ type, ...place }));
  }
}
