/** A page that explains why there is no board to show. */

import { byId, html } from "./dom.js";

/** What the notice says now. Saying it again would take the focus, and be read out again. */
let said = "";

/**
 * @param {string} title
 * @param {string} explanation
 * @param {[label: string, address: string][]} links where to go from here, the best first
 */
export function showNotice(title, explanation, links) {
  const saying = JSON.stringify([title, explanation, links]);
  if (saying === said && !byId("notice").hidden) return;
  said = saying;
  const heading = html("h1", { tabindex: -1 }, title);
  const anchors = links.map(([label, href], place) =>
    html("a", { href, class: place ? "button" : "button primary" }, label),
  );
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("notice").replaceChildren(
    html("div", { class: "buoy" }),
    heading,
    html("p", {}, explanation),
    html("div", { class: "row" }, ...anchors),
  );
  document.title = `${title} · Cosweep`;
  setNoticeShown(true);
  heading.focus();
}

/** @param {boolean} shown */
export function setNoticeShown(shown) {
  byId("notice").hidden = !shown;
  byId("table").hidden = shown;
  document.body.classList.toggle("noticed", shown);
}
