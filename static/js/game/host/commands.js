/** Sending a host's command, and saying why the last one was refused. */

import { redraw } from "../../shared/render.js";
import { worded } from "../../shared/words.js";

// Longer than the line under the board, which a phone's drawer covers.
const SHOWN_MS = 8000;

let refused = () => "";
let timer = 0;

/**
 * Resolves to its refusal, which the host's panel shows too.
 * @param {import("../page.js").Page} page
 * @param {import("../../protocol.js").Command} command
 * @param {Element} [label] what the page calls the setting that the command changes
 */
export async function sendAsHost({ connection, note }, command, label) {
  const refusal = await connection.command(command);
  showRefusal(() => (refusal ? worded(refusal, label && { setting: label.textContent }) : ""));
  if (refusal) note.flash(refused());
  clearTimeout(timer);
  if (refusal) timer = setTimeout(() => showRefusal(() => ""), SHOWN_MS);
  return refusal;
}

export function lastRefusal() {
  return refused();
}

/** @param {() => string} words */
function showRefusal(words) {
  refused = words;
  redraw();
}
