import { Board } from "../../../static/js/board/board.js";

/** A board that shows these rows. */
export function boardOf(...rows) {
  const board = new Board(rows.length, rows[0].length);
  board.patch([[0, rows.join("")]]);
  return board;
}

export function rowsOf({ cells, cols }) {
  return new TextDecoder().decode(cells).match(new RegExp(`.{${cols}}`, "g"));
}
