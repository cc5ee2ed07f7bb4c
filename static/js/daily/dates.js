/** Days, counted and named. A date is `YYYY-MM-DD` in UTC, wherever the reader lives. */

import { intl } from "../shared/format.js";
import { t } from "../shared/words.js";

export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;

/** @param {number} time in Unix milliseconds */
export function dateAt(time) {
  return new Date(time).toISOString().slice(0, 10);
}

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  return dateAt(Date.parse(date) + days * DAY_MS);
}

/** @param {string} text */
export function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) > 0 && addDays(text, 0) === text;
}

/**
 * @param {string} date
 * @param {string} today whose year goes without saying
 */
export function describeDate(date, today) {
  const year = date.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  const parts = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year });
  return intl(Intl.DateTimeFormat, { ...parts, timeZone: "UTC" }).format(Date.parse(date));
}

/**
 * When the next boards come: in how long, and at what time in the reader's own zone.
 * @param {number} now
 */
export function describeWait(now) {
  const left = DAY_MS - (now % DAY_MS);
  const wait = Math.ceil(left / MINUTE_MS);
  const [hours, minutes] = [Math.floor(wait / 60), wait % 60];
  const time = intl(Intl.DateTimeFormat, { timeStyle: "short" }).format(now + left);
  return hours
    ? t("New boards in {hours} h {minutes} min, at {time}", { hours, minutes, time })
    : t("New boards in {minutes} min, at {time}", { minutes, time });
}
