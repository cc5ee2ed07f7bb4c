import type { Problem } from "../protocol.js";

export type MoveKind = "reveal" | "flag" | "chord";
export type VoteKind = "dig" | "flag";
export type Place = { row: number; col: number };

/** A move as the protocol has it, but for its `deal`. */
export type Move = Place &
  ({ type: "reveal" } | { type: "flag"; on: boolean } | { type: "chord"; marks: number[] });

/**
 * What is being played, as the playing layer sees it: a game, the world, a lesson or a replay.
 * Its board is the one that the stage shows, and a cell is its index there. Every member is read
 * anew at each input, so make those that change getters. Without `move`, a board is only inspected.
 */
export interface Table {
  /** Carries a move out. Resolves, once its effect is on the board, to its refusal or null. */
  move?(move: Move): Promise<Problem | null> | null;
  /**
   * Why this move cannot be made now, as a sentence, or null if it can. An empty sentence refuses
   * in silence, for when the page shows the reason already.
   */
  whyNot?(kind: MoveKind, index: number): string | null;
  /** Play has ended: inputs move nothing, and pointing at a flag or a blast says whose it was. */
  readonly over?: boolean;
  /** There are no flags, and so no chords. */
  readonly flagless?: boolean;
  /** The player whose colour a new flag wears. */
  readonly me?: number | null;
  /** Without it, flags and blasts are described as nobody's. */
  nameOf?(player: number): string | null;
  /** Tells the others where this player points. A cursor that has left the board has no place. */
  signal?(type: "cursor" | "ping", place: Place | { row: null; col: null }): void;
  /** Nobody would see a ping, so its button is put away. */
  readonly alone?: boolean;
  /** While this is set, inputs are votes instead of moves. */
  readonly ballot?: Ballot | null;
  /**
   * Set while the next dig will replace the deal. Moves made before its answer `wait` for the new
   * deal. When laying that can take seconds it is `slow`, and a second dig is dropped instead.
   */
  readonly firstDig?: "wait" | "slow" | null;
}

export interface Ballot {
  /** As for a move. */
  whyNot(kind: VoteKind, index: number): string | null;
  cast(kind: VoteKind, index: number): void;
}
