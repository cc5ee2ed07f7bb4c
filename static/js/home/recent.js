/** The games that this browser has been in lately. */

import { gameLink } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { intl } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { drawNow, keyed, onRender, redrawIn } from "../shared/render.js";
import { partIn, visits } from "../shared/visits.js";
import { t } from "../shared/words.js";

/** @import { Visit } from "../shared/visits.js" */

const FIRST_SHOWN = 4;
const MORE_SHOWN = 24;
const MINUTE_MS = 60_000;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", MINUTE_MS],
];

export function mountRecentGames() {
  let wanted = FIRST_SHOWN;
  onRender(() => {
    const watched = (/** @type {Visit} */ visit) => Number(partIn(visit) === "Watched");
    const recent = visits().sort((a, b) => watched(a) - watched(b));
    byId("more-recent").hidden = recent.length <= wanted;
    byId("no-recent").hidden = recent.length > 0;
    keyed(
      byId("recent"),
      recent.slice(0, wanted),
      ({ id }) => id,
      () => copy("visit"),
      drawVisit,
    );
    redrawIn(MINUTE_MS);
  });
  byId("more-recent").onclick = () => {
    const firstNew = wanted;
    wanted += MORE_SHOWN;
    drawNow();
    byId("recent").querySelectorAll("a")[firstNew]?.focus();
  };
}

/**
 * @param {HTMLElement} row
 * @param {Visit} visit
 */
function drawVisit(row, visit) {
  const [link, icon, title, detail] = row.querySelectorAll("a, .stamp > *, bdi, small");
  const [part, when] = [partIn(visit), ago(visit.at)];
  link.setAttribute("href", gameLink(visit.id));
  icon.className = `icon icon-${part === "Watched" ? "eye" : "flag"}`;
  setText(title, String(visit.title));
  /** @type {Record<string, string>} */
  const words = {
    // Translators: {when} is such as "yesterday" or "5 minutes ago".
    Hosted: t("Hosted {when}", { when }),
    Played: t("Played {when}", { when }),
    Watched: t("Watched {when}", { when }),
  };
  setText(detail, words[part]);
}

/** @param {number} time */
function ago(time) {
  const past = Date.now() - time;
  const [unit, length] = UNITS.find(([, length]) => past >= length) ?? [];
  if (!unit || !length) return t("just now");
  const times = intl(Intl.RelativeTimeFormat, { numeric: /** @type {const} */ ("auto") });
  return times.format(-Math.floor(past / length), unit);
}
