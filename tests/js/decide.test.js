/** What an input on a cell does. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { decide, pushedIn } from "../../static/js/play/decide.js";
import { boardOf } from "./support/boards.js";

const board = boardOf("01F#", "012#", "001#");
const [EMPTY, SATISFIED, FLAGGED, HIDDEN, SHORT, BESIDE] = [0, 1, 2, 3, 6, 10];
const solved = boardOf("1F", "##");
const playing = { move: () => null, signal() {} };

const input = (index, more) => {
  return { intent: "primary", index, device: "mouse", tool: "dig", chording: "click", ...more };
};
const on = (index, more, table) => decide({ ...playing, ...table }, board, input(index, more));

test("a click digs a hidden cell, and flags it in flag mode", () => {
  assert.deepEqual(on(HIDDEN), { action: "reveal" });
  assert.deepEqual(on(HIDDEN, { tool: "flag" }), { action: "flag" });
});

test("a flag is never dug, and each device is told its own way to take it off", () => {
  assert.match(on(FLAGGED).reason, /^C1 is flagged\. Right-click/);
  assert.match(on(FLAGGED, { device: "touch" }).reason, /Hold it/);
  assert.match(on(FLAGGED, { device: "keys" }).reason, /Press F/);
  assert.deepEqual(on(FLAGGED, { intent: "flag" }), { action: "flag" });
});

test("a press on a number whose flags match chords, in flag mode too", () => {
  for (const tool of ["dig", "flag"]) {
    assert.deepEqual(decide(playing, solved, input(0, { tool })), { action: "chord" });
  }
});

test("a mouse that chords with both buttons does not chord by a click, but a finger does", () => {
  const both = (more) => decide(playing, solved, input(0, { chording: "both", ...more }));
  assert.deepEqual(both(), {});
  assert.deepEqual(both({ intent: "chord" }), { action: "chord" });
  assert.deepEqual(both({ device: "touch" }), { action: "chord" });
});

test("a chord with the wrong count of flags says how many it needs", () => {
  assert.equal(on(SHORT).reason, "A chord at C2 needs 2 flags around it, not 1.");
  assert.equal(on(BESIDE).reason, "A chord at C3 needs 1 flag around it, not 0.");
});

test("an idle chord is explained only to the keyboard", () => {
  assert.deepEqual(on(SATISFIED), {});
  assert.equal(on(EMPTY, { device: "keys" }).reason, "Nothing is left to dig around A1.");
  assert.match(on(HIDDEN, { intent: "chord", device: "keys" }).reason, /D1 is none/);
});

test("a flagless round has no flags and no chords", () => {
  const flagless = { flagless: true };
  assert.match(on(HIDDEN, { intent: "flag" }, flagless).reason, /flagless/);
  assert.match(on(SHORT, { intent: "chord" }, flagless).reason, /flagless/);
  assert.deepEqual(on(SHORT, {}, flagless), {});
});

test("the table is asked about the move that the input would make", () => {
  const table = { whyNot: (kind, index) => `No ${kind} at ${index}.` };
  assert.equal(on(HIDDEN, {}, table).reason, "No reveal at 3.");
  assert.equal(on(HIDDEN, { tool: "flag" }, table).reason, "No flag at 3.");
  assert.equal(on(SHORT, {}, table).reason, "No chord at 6.");
});

test("a table that refuses in silence still refuses", () => {
  assert.equal(on(HIDDEN, {}, { whyNot: () => "" }).action, undefined);
});

test("a finished board takes a ping and no move", () => {
  assert.deepEqual(on(HIDDEN, {}, { over: true }), {});
  assert.deepEqual(on(HIDDEN, { tool: "ping" }, { over: true }), { action: "ping" });
});

test("a board that is only inspected takes nothing", () => {
  for (const intent of ["primary", "flag", "chord", "ping"]) {
    assert.deepEqual(decide({}, board, input(HIDDEN, { intent })), {});
  }
});

test("a watcher's inputs are votes, or nothing", () => {
  const table = { ballot: { whyNot: (_, index) => (index === HIDDEN ? null : "Not there.") } };
  assert.deepEqual(on(HIDDEN, {}, table), { vote: "dig" });
  assert.deepEqual(on(HIDDEN, { intent: "flag" }, table), { vote: "flag" });
  assert.deepEqual(on(HIDDEN, { intent: "ping" }, table), {});
  assert.deepEqual(on(EMPTY, {}, table), { reason: "Not there." });
});

test("a press pushes in the cells that it could dig, unless it would be refused", () => {
  assert.deepEqual(pushedIn(playing, board, input(HIDDEN)), [HIDDEN]);
  assert.deepEqual(pushedIn(playing, board, input(SHORT)), [3, 7, 11]);
  assert.deepEqual(pushedIn({ ...playing, whyNot: () => "" }, board, input(HIDDEN)), []);
});
