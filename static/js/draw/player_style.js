/** Each player flies a signal flag: a colour and a shape, so that colour alone never has to do. */

/** @typedef {{colour: string, cloth: string}} PlayerStyle */

const COLOURS = [
  "#ffc93c",
  "#ff9bbb",
  "#62dfa9",
  "#bfaeff",
  "#ff9f57",
  "#9be9f7",
  "#c8e65a",
  "#f0a0f2",
];

// Paths in a square of 100.
export const POLE = "M26 22a4 4 0 0 1 8 0V76a4 4 0 0 1-8 0Z";
const CLOTHS = [
  "M33 20L79 39L33 58Z",
  "M33 22H79L61 39L79 56H33Z",
  "M33 21H77V58H33ZM50 27V35H42V44H50V52H59V44H67V35H59V27Z",
  "M33 19L78 31L44 41L78 51L33 63Z",
  "M33 22H76V56H33Z",
  "M33 20H55V60H77V40H33Z",
  "M33 21H77V58H33ZM40 29H69L54.5 52Z",
  "M31 40L55 18L79 40L55 62Z",
];

export const STYLES = COLOURS.length * CLOTHS.length;

/** @type {PlayerStyle} */
const NOBODY = { colour: "#e3e9ee", cloth: CLOTHS[0] };

/**
 * No two of any 64 players in a row look the same.
 * @param {number | undefined} player
 * @returns {PlayerStyle}
 */
export function playerStyle(player) {
  if (!player) return NOBODY;
  const seat = player - 1;
  const lap = Math.floor(seat / COLOURS.length);
  return { colour: COLOURS[seat % COLOURS.length], cloth: CLOTHS[(seat + lap) % CLOTHS.length] };
}
