/** The picture on the home page: a game in progress, drawn as the real one is. */

import { Board } from "../board/board.js";
import { Stage } from "../draw/stage.js";

/** @import { Owner } from "../protocol.js" */

// The letters a to d are the flags of players 1 to 4.
const PICTURE = [
  "###1100002##",
  "###b200013##",
  "###b20001a##",
  "##31100023##",
  "#b2110001a##",
  "###c210123##",
  "####c222d###",
  "############",
];
const CURSORS = [
  { player: 1, name: "Otter", row: 3, col: 10 },
  { player: 2, name: "Puffin", row: 2, col: 1 },
  { player: 3, name: "Mole", row: 6, col: 3 },
];
const OPENING_MS = 350;

/** @param {HTMLElement} element */
export function showPoster(element) {
  const stage = new Stage(element, { bare: true });
  const board = new Board(PICTURE.length, PICTURE[0].length);
  const cells = PICTURE.join("");
  /** @type {Owner[]} */
  const owners = [...cells.matchAll(/[a-d]/g)].map((flag) => [
    flag.index,
    " abcd".indexOf(flag[0]),
  ]);
  stage.marks.nameTags.mode = "always";
  stage.show(board);
  setTimeout(() => {
    stage.marks.cursors = CURSORS.map(({ row, col, ...who }) => ({
      ...who,
      index: board.index(row, col),
    }));
    stage.animate(board.patch([[0, cells.replace(/[a-d]/g, "F")]], owners), board.index(3, 6));
  }, OPENING_MS);
}
