/** The games that this browser has been in lately. */

import { gameLink } from "../net/addresses.js";
import { byId, html, icon } from "../shared/dom.js";
import { partIn, visits } from "../shared/visits.js";

/** @import { Visit } from "../shared/visits.js" */

const FIRST_SHOWN = 6;
const MORE_SHOWN = 24;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

export function showRecentGames() {
  let wanted = FIRST_SHOWN;
  const draw = () => {
    const watched = (/** @type {Visit} */ visit) => Number(partIn(visit) === "Watched");
    const recent = visits().sort((a, b) => watched(a) - watched(b));
    byId("more-recent").hidden = recent.length <= wanted;
    byId("no-recent").hidden = recent.length > 0;
    byId("recent").replaceChildren(...recent.slice(0, wanted).map(row));
  };
  draw();
  byId("more-recent").addEventListener("click", () => {
    const firstNew = wanted;
    wanted += MORE_SHOWN;
    draw();
    byId("recent").querySelectorAll("a")[firstNew]?.focus();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && draw());
}

/** @param {Visit} visit */
function row(visit) {
  const { id, title, at } = visit;
  const part = partIn(visit);
  return html(
    "li",
    {},
    html(
      "a",
      { class: "entry", href: gameLink(id) },
      html("span", { class: "stamp" }, icon(part === "Watched" ? "eye" : "flag")),
      html(
        "span",
        { class: "who" },
        html("bdi", {}, String(title)),
        html("small", {}, `${part} ${ago(at)}`),
      ),
      icon("arrow"),
    ),
  );
}

/** @param {number} time */
function ago(time) {
  const past = Date.now() - time;
  const [unit, length] = UNITS.find(([, length]) => past >= length) ?? [];
  if (!unit || !length) return "just now";
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(
    -Math.floor(past / length),
    unit,
  );
}
