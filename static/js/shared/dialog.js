/** A dialog that a script builds, with its title and its Close button. */

import { html, icon } from "./dom.js";

/**
 * The dialog is added to the page, closed. Its contents go in `body`.
 * @param {string} id
 * @param {string} title
 */
export function buildDialog(id, title) {
  const body = html("div", { class: "stack" });
  const close = { class: "tool", type: "button", title: "Close", "data-close": true };
  const heading = html("h2", { id: `${id}-title` }, title);
  const head = html("div", { class: "row" }, heading, html("button", close, icon("close")));
  const sheet = html("div", { class: "sheet" }, head, body);
  const dialog = html("dialog", { id, "aria-labelledby": heading.id }, sheet);
  document.body.append(dialog);
  return { dialog, body };
}
