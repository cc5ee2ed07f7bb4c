/** Reads a vote from a line of a stream's chat. The whole line must be the vote. */

const VOTE =
  /^!?(?:(?<verb>dig|d|flag|f) )?(?<letters>[a-z]{1,3})(?<digits>[1-9]\d{0,3})(?<suffix> ?f)?$/;
// Twitch refuses a repeated line, so chat programs add a space or one of these unseen characters.
const PADDING = /[\s\p{Default_Ignorable_Code_Point}]+/gu;

/**
 * The cell may lie outside the board, which this does not know.
 * @param {string} text such as `H8`, `!dig H8`, `f H8` or `H8f`
 * @returns {{kind: "dig" | "flag", row: number, col: number} | null}
 */
export function readVote(text) {
  // Normalising turns the full-width letters of a Japanese keyboard into plain ones.
  const plain = text.normalize("NFKC").replace(PADDING, " ").trim().toLowerCase();
  const { verb = "", letters, digits, suffix } = plain.match(VOTE)?.groups ?? {};
  if (!letters || (suffix && verb.startsWith("d"))) return null;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  const kind = suffix || verb.startsWith("f") ? "flag" : "dig";
  return { kind, row: Number(digits) - 1, col: column - 1 };
}
