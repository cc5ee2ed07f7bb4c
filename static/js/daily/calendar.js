/** The daily boards' dates, which are UTC's wherever the reader lives. A date is `YYYY-MM-DD`. */

const DAY_MS = 86_400_000;
const dates = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});

export function today() {
  return new Date().toISOString().slice(0, 10);
}

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** @param {string} date */
export function dateName(date) {
  return dates.format(Date.parse(date));
}

/** When the next boards come: in how long, and at what time by the reader's own clock. */
export function nextBoards() {
  const left = DAY_MS - (Date.now() % DAY_MS);
  const minutes = Math.ceil(left / 60_000);
  const wait =
    minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  const at = new Date(Date.now() + left).toLocaleTimeString([], { timeStyle: "short" });
  return `New boards in ${wait}, at ${at}`;
}

/**
 * Draw now, as each minute begins, and when the reader comes back to the page.
 * @param {() => void} draw
 */
export function everyMinute(draw) {
  const tick = () => {
    draw();
    setTimeout(tick, 60_000 - (Date.now() % 60_000));
  };
  tick();
  document.addEventListener("visibilitychange", draw);
  addEventListener("pageshow", draw);
}
