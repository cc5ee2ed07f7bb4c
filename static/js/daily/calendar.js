/** Today, by the server's clock. */

import { redrawIn } from "../shared/render.js";
import { RULES } from "../shared/rules.js";
import { recall, remember } from "../shared/storage.js";
import { DAY_MS, dateAt, describeDate, describeWait, MINUTE_MS } from "./dates.js";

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
  return dateAt(now);
}

/** @param {string} date */
export function dateName(date) {
  return describeDate(date, today());
}

/** A render that reads this is run again as each minute begins. */
export function nextBoards() {
  const now = Date.now() + skew;
  redrawIn(MINUTE_MS - (now % MINUTE_MS));
  return describeWait(now);
}
