/** The daily boards' dates, which are UTC's by the server's clock. A date is `YYYY-MM-DD`. */

import { intl } from "../shared/format.js";
import { redrawIn } from "../shared/render.js";
import { RULES } from "../shared/rules.js";
import { recall, remember } from "../shared/storage.js";
import { t } from "../shared/words.js";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

const skew = measureSkew();

/** How far the server's clock is ahead of this device's, which may be on another date. */
function measureSkew() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // Back may bring a copy of the page from the cache, with the time at which it was first sent.
  if (visit?.type === "back_forward") return Number(recall("clock-skew")) || 0;
  const measured = RULES.now - Date.now();
  remember("clock-skew", measured);
  return measured;
}

/** A render that reads this is run again when the day turns. */
export function today() {
  const now = Date.now() + skew;
  redrawIn(DAY_MS - (now % DAY_MS));
  return new Date(now).toISOString().slice(0, 10);
}

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** @param {string} text */
export function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0 && addDays(text, 0) === text;
}

/** @param {string} date */
export function dateName(date) {
  const year = date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  const parts = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year });
  return intl(Intl.DateTimeFormat, { ...parts, timeZone: "UTC" }).format(Date.parse(date));
}

/** When the next boards come: in how long, and at what time in the reader's own zone. */
export function nextBoards() {
  const now = Date.now() + skew;
  const left = DAY_MS - (now % DAY_MS);
  redrawIn(MINUTE_MS - (now % MINUTE_MS));
  const wait = Math.ceil(left / MINUTE_MS);
  const [hours, minutes] = [Math.floor(wait / 60), wait % 60];
  const time = intl(Intl.DateTimeFormat, { timeStyle: "short" }).format(now + left);
  return hours
    ? t("New boards in {hours} h {minutes} min, at {time}", { hours, minutes, time })
    : t("New boards in {minutes} min, at {time}", { minutes, time });
}
