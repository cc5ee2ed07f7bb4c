/** The symbols that a cell can show, as character codes, and the names of cells. */

export const HIDDEN = "#".charCodeAt(0);
export const ZERO = "0".charCodeAt(0);
export const FLAG = "F".charCodeAt(0);
export const EXPLODED = "X".charCodeAt(0);
export const MINE = "*".charCodeAt(0);
export const WRONG_FLAG = "!".charCodeAt(0);
// The server sends neither of these. They are cells of the world that have not arrived, and hidden
// ones that touch no open cell.
export const UNSEEN = "?".charCodeAt(0);
export const OUT_OF_REACH = "~".charCodeAt(0);

/** @param {number} symbol */
export function isOpen(symbol) {
  return symbol >= ZERO && symbol <= ZERO + 8;
}

/**
 * Whether a chord counts the cell as a mine.
 * @param {number} symbol
 */
export function isMarked(symbol) {
  return symbol === FLAG || symbol === EXPLODED;
}

/** @param {number} symbol */
export function canBeOwned(symbol) {
  return isMarked(symbol) || symbol === WRONG_FLAG;
}

/**
 * A to Z, then AA, as in the terminal.
 * @param {number} col
 * @returns {string}
 */
export function columnName(col) {
  const letter = String.fromCharCode(65 + (col % 26));
  return col < 26 ? letter : columnName(Math.floor(col / 26) - 1) + letter;
}

/**
 * @param {number} row
 * @param {number} col
 */
export function cellName(row, col) {
  return `${columnName(col)}${row + 1}`;
}
