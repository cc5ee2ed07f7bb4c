/** Which key and token this tab plays with. */

import { recall } from "../../shared/storage.js";
import { noteVisit, visitTo } from "../../shared/visits.js";
import { linkKey } from "./link_key.js";

/** @import { Welcome } from "../../protocol.js" */
/** @import { Seat } from "../../shared/visits.js" */

export class SeatStore {
  #game;
  /** @type {Seat | null} */
  #seat = null;
  #welcomed = false;
  /** @type {Set<string>} */
  #refusedKeys = new Set();

  /**
   * @param {string} game
   * @param {boolean} watchOnly
   */
  constructor(game, watchOnly) {
    this.#game = game;
    const { host, player } = visitTo(game) ?? {};
    // A host who opens their own invite gets a second seat, and keeps the first.
    const linked = linkKey === host?.key ? host : { key: linkKey, token: player?.token };
    if (!watchOnly) this.#seat = linkKey ? linked : (history.state?.seat ?? host ?? player ?? null);
    this.#keepInTab();
  }

  get hello() {
    const name = recall("name");
    // A seat has a name already, which another tab must not overwrite.
    const named = typeof name === "string" && !this.#seat?.token;
    return this.#seat ? { ...this.#seat, name: named ? name : undefined } : {};
  }

  get key() {
    return this.#seat?.key ?? null;
  }

  get holdsKey() {
    return this.#seat !== null;
  }

  /**
   * Take the seat that the host gave this watcher. A reload must now play, and not watch.
   * @param {string} key
   */
  adopt(key) {
    this.#seat = { key };
    history.replaceState({ seat: this.#seat }, "", location.pathname);
  }

  /**
   * Only a key that the server has accepted is remembered beyond this tab.
   * @param {Welcome} welcome
   */
  confirm({ role, token }) {
    if (!this.#seat || !token) return;
    this.#seat = { key: this.#seat.key, token };
    this.#welcomed = true;
    this.#keepInTab();
    const promoted = role === "host" && visitTo(this.#game)?.player?.token === token;
    noteVisit(this.#game, { ...(promoted && { player: undefined }), [role]: this.#seat });
  }

  /**
   * The server has turned this key away. Returns whether this browser holds another to try:
   * an invite may be outdated, or another tab may have brought this seat a newer one.
   */
  fallBack() {
    const refused = this.#seat;
    if (!refused) return false;
    this.#refusedKeys.add(refused.key);
    const { host, player } = visitTo(this.#game) ?? {};
    if (player?.key === refused.key) noteVisit(this.#game, { player: undefined });
    // Someone who is put out in the middle of a game must not come back as someone else.
    const next = [host, player]
      .filter((seat) => seat && !this.#refusedKeys.has(seat.key))
      .sort((a, b) => Number(b?.token === refused.token) - Number(a?.token === refused.token))
      .find((seat) => !this.#welcomed || seat?.token === refused.token);
    if (!next) return false;
    this.#seat = next;
    this.#keepInTab();
    return true;
  }

  /** A history entry outlives a reload, even where storage is blocked. */
  #keepInTab() {
    history.replaceState({ seat: this.#seat }, "", location.pathname + location.search);
  }
}
