/** What gestures and keys come to, whoever makes them. A cell is its index. */
export interface InputHandler {
  /** The mouse or a finger is over a cell, or has left the board. */
  point(index: number | null): void;
  /** The keyboard has moved to a cell. */
  focus(index: number): void;
  /** A button or a finger is down on a cell, or no longer. `wide` is the start of a chord. */
  press(index: number | null, wide?: boolean): void;
  /** A click or a tap, whose meaning depends on the cell and the chosen tool. */
  tap(index: number): void;
  /** What a long touch on this cell would do, if anything. */
  holding(index: number): (() => void) | null;
  reveal(index: number): void;
  flag(index: number): void;
  chord(index: number): void;
  ping(index: number): void;
}
