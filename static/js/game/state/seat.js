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
  /** Whether the server has ever let this seat in, since the page opened. */
  welcomed = false;
  /** @type {Set<string | undefined>} */
  #refusedKeys = new Set();
  /** @type {{host?: Seat, player?: Seat}} what this browser held here when the page opened */
  #held;

  /**
   * @param {string} game
   * @param {URLSearchParams} query `watch` takes no seat, and `sit` asks for one at an open table
   */
  constructor(game, query) {
    this.#game = game;
    this.#held = visitTo(game) ?? {};
    const { host, player } = this.#held;
    // A host who opens their own invite gets a second seat, and keeps the first.
    const linked = linkKey === host?.key ? host : { key: linkKey, token: player?.token };
    const kept = history.state?.seat ?? host ?? player ?? (query.has("sit") ? { sit: true } : null);
    if (!query.has("watch")) this.#seat = linkKey ? linked : kept;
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

  get wantsSeat() {
    return this.#seat !== null;
  }

  /** The better seat that this browser holds in the game, and this tab does not use, if any. */
  get spare() {
    const { host, player } = this.#held;
    if (host && !this.#refusedKeys.has(host.key)) return "host";
    return player && !this.#seat ? "player" : null;
  }

  /** Use the spare seat from the next hello on. */
  takeBack() {
    if (this.spare) this.#moveTo(this.#held[this.spare] ?? null);
  }

  /** Ask for a seat at an open table, from the next hello on. */
  sit() {
    this.#moveTo(this.#held.player?.sit ? this.#held.player : { sit: true });
  }

  /**
   * Take the seat that the host gave this watcher.
   * @param {string} key
   */
  adopt(key) {
    this.#moveTo({ key });
  }

  /**
   * Only a key that the server has accepted is remembered beyond this tab.
   * @param {Welcome} welcome
   */
  confirm({ role, token }) {
    if (!this.#seat || !token) return;
    this.#seat = { ...this.#seat, token };
    this.welcomed = true;
    this.#keepInTab();
    const promoted = role === "host" && visitTo(this.#game)?.player?.token === token;
    noteVisit(this.#game, { ...(promoted && { player: undefined }), [role]: this.#seat });
  }

  /**
   * The server has turned this key away. Returns whether this browser holds another to try:
   * an invite may be outdated, or another tab may have brought this seat a newer one.
   * The refused seat stays remembered, since by its token the server can tell its owner why.
   */
  fallBack() {
    const refused = this.#seat;
    if (!refused) return false;
    this.#refusedKeys.add(refused.key);
    const { host, player } = visitTo(this.#game) ?? {};
    // Someone who is put out in the middle of a game must not come back as someone else.
    const next = [host, player]
      .filter((seat) => seat && !this.#refusedKeys.has(seat.key))
      .sort((a, b) => Number(b?.token === refused.token) - Number(a?.token === refused.token))
      .find((seat) => !this.welcomed || seat?.token === refused.token);
    if (!next) return false;
    this.#seat = next;
    this.#keepInTab();
    return true;
  }

  /** @param {Seat | null} seat a reload must now come back to it, and not to watching */
  #moveTo(seat) {
    this.#seat = seat;
    this.welcomed = false;
    history.replaceState({ seat }, "", location.pathname);
  }

  /** A history entry outlives a reload, even where storage is blocked. */
  #keepInTab() {
    history.replaceState({ seat: this.#seat }, "", location.pathname + location.search);
  }
}
