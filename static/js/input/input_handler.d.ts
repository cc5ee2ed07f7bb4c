/** What an input asks for. `primary` is a click, a tap, Enter or Space: the cell and tool decide. */
export type Intent = "primary" | "flag" | "chord" | "ping";

/** A pen counts as touch. */
export type Device = "mouse" | "touch" | "keys";

/** What a page does with the inputs on its board, whatever their device. A cell is its index. */
export interface InputHandler {
  /** The mouse is over a cell, or has left the board. */
  point(index: number | null): void;
  /** The keyboard has moved to a cell. */
  focus(index: number): void;
  /** An input on a cell that the player could see and meant. Only `Dispatcher` calls this. */
  act(intent: Intent, index: number, device: Device): void;
  /** Show what the input under way would do on release. Null ends that. */
  preview?(intent: Intent, index: number | null, device: Device): void;
  /** Whether a long touch on this cell means something else than a tap. */
  canHold?(index: number): boolean;
  /** Tell the player why an input did nothing. */
  explain?(reason: string): void;
}
