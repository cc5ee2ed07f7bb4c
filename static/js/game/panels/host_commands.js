/** Sending a host's command. */

import { byId, setText } from "../../shared/dom.js";

/**
 * Resolves to its refusal, which the host's panel shows too.
 * @param {import("../page.js").Page} page
 * @param {import("../../protocol.js").Command} command
 */
export async function sendAsHost({ connection, note }, command) {
  const refusal = await connection.command(command);
  note.report(refusal);
  setText(byId("host-problem"), refusal?.message ?? "");
  return refusal;
}
