/** The daily boards' dates, for a reader whose own zone is on another day. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addDays,
  dateAt,
  describeDate,
  describeWait,
  isDate,
} from "../../static/js/daily/dates.js";

process.env.TZ = "Pacific/Auckland";

test("the date turns at midnight in UTC", () => {
  const midnight = Date.parse("2031-03-10T00:00Z");
  assert.deepEqual([dateAt(midnight - 1), dateAt(midnight)], ["2031-03-09", "2031-03-10"]);
});

test("days add up over the ends of months and years, and a leap day", () => {
  assert.equal(addDays("2031-12-31", 1), "2032-01-01");
  assert.equal(addDays("2032-03-01", -1), "2032-02-29");
});

test("only a day of the calendar is a date", () => {
  assert.ok(isDate("2032-02-29"));
  for (const text of ["2031-02-29", "2031-13-01", "2031-3-9", ""]) assert.ok(!isDate(text), text);
});

test("a date is named with its year unless that is this one", () => {
  assert.equal(describeDate("2031-03-09", "2031-06-01"), "Sun, Mar 9");
  assert.equal(describeDate("2030-12-31", "2031-06-01"), "Tue, Dec 31, 2030");
});

test("the wait for new boards is rounded up, and their time is the reader's own", () => {
  const wait = (time) => describeWait(Date.parse(`2031-03-09T${time}Z`));
  assert.match(wait("22:29:30"), /^New boards in 1 h 31 min, at 1:00\sPM$/);
  assert.match(wait("23:59:30"), /^New boards in 1 min, at/);
});
