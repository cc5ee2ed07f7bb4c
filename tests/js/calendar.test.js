/** The daily boards' dates, on a device whose clock and zone are both on another day. */

import "./support/window.js";
import assert from "node:assert/strict";
import { test } from "node:test";

const SERVER_NOW = Date.parse("2031-03-09T22:29:30Z");
let deviceNow = Date.parse("2026-01-01T00:00Z");

process.env.TZ = "Pacific/Auckland";
Date.now = () => deviceNow;
globalThis.setTimeout = () => 0;
globalThis.HTMLElement = Object;
Object.assign(document.documentElement, { matches: () => true, classList: { remove() {} } });
document.getElementById = (id) =>
  id === "rules"
    ? { textContent: JSON.stringify({ now: SERVER_NOW, presets: {}, languages: [] }) }
    : null;

const { addDays, dateName, isDate, nextBoards, today } = await import(
  "../../static/js/daily/calendar.js"
);

function after(minutes, read) {
  deviceNow += minutes * 60_000;
  const value = read();
  deviceNow -= minutes * 60_000;
  return value;
}

test("today is the server's date in UTC, and turns at its midnight", () => {
  assert.deepEqual([after(90, today), after(91, today)], ["2031-03-09", "2031-03-10"]);
});

test("days add up over the ends of months and years, and a leap day", () => {
  assert.equal(addDays("2031-12-31", 1), "2032-01-01");
  assert.equal(addDays("2032-03-01", -1), "2032-02-29");
});

test("only a day of the calendar is a date", () => {
  assert.ok(isDate("2032-02-29"));
  for (const text of ["2031-02-29", "2031-13-01", "2031-3-9", ""]) assert.ok(!isDate(text), text);
});

test("a date is named as in UTC, with its year unless that is this one", () => {
  assert.equal(dateName("2031-03-09"), "Sun, Mar 9");
  assert.equal(dateName("2030-12-31"), "Tue, Dec 31, 2030");
});

test("the wait for new boards is rounded up, and their time is the reader's own", () => {
  assert.match(nextBoards(), /^New boards in 1 h 31 min, at 1:00\sPM$/);
  assert.match(after(90, nextBoards), /^New boards in 1 min, at/);
});
