import type { Board } from "../board/board.js";
import type { Highlights } from "../draw/marks.js";
import type { Move, MoveKind } from "../play/table.js";

/** Sentences are kept as functions, so that they follow the language. */
export type Words = () => string;

/** Why a move was wrong, or a way on, with the cells that show it. */
export type Remark = { say: Words; highlights: Highlights };

/** One board on the desk: a step of a lesson, or a puzzle. */
export interface Exercise {
  readonly board: Board;
  /** What to do, and once that is done, what it has taught. */
  readonly prompt: string;
  /** The move whose controls are worth a reminder. */
  readonly teaches: MoveKind;
  readonly solved: boolean;
  /** What is marked on the board while there is no remark. */
  readonly highlights: Highlights;
  readonly remark: Remark | null;
  /** On the whole board, if the exercise shows their number. */
  readonly mines: number | null;
  /** The chance of a mine, for each cell that shows it. */
  readonly odds?: Map<number, number>;
  /** Returns the cells that changed. A wrong move changes none, and leaves a remark. */
  move(move: Move): number[];
  showMe(): void;
}
