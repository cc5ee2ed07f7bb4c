/** What a review adds up to. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { faultless, reviewLine, summarise } from "../../static/js/replay/review/summary.js";

const move = (player, grade, risk = 0) => ({ player, grade, risk });
const sure = (player, times) => Array(times).fill(move(player, "sure"));
const lineOf = (...moves) => reviewLine(summarise([move(1, "first", 0.2), ...moves]));

test("luck is the chance of surviving the guesses, without the first dig or a blunder", () => {
  const guesses = [move(1, "forced", 0.5), move(2, "needless", 0.25)];
  assert.equal(summarise([move(1, "first", 0.2), ...guesses, move(1, "blunder", 1)]).luck, 0.375);
});

test("a player's sure share leaves out the first dig, and moves that were never analysed", () => {
  const moves = [move(1, "first"), ...sure(1, 3), move(1, "forced", 0.5), move(1, "unknown", null)];
  assert.deepEqual(summarise(moves).players.get(1), { sure: 3, digs: 4 });
});

test("the one line tells of what is most worth a look", () => {
  const [forced, needless] = [move(1, "forced", 0.5), move(1, "needless", 0.5)];
  assert.equal(lineOf(forced, needless, needless), "2 guesses could have been avoided");
  assert.equal(lineOf(forced, move(1, "blunder", 1)), "1 mine could have been spotted");
  assert.equal(lineOf(forced, forced), "2 guesses, all unavoidable");
  assert.equal(lineOf(...sure(1, 2)), "Every move was sure");
  assert.equal(lineOf(...sure(1, 2), move(1, "unknown", null)), "Review the round");
});

test("praise goes to those who dug often and never guessed without need", () => {
  const careful = [...sure(1, 4), move(1, "forced", 0.5)];
  const hasty = [...sure(2, 9), move(2, "needless", 0.1)];
  assert.deepEqual(faultless([...careful, ...hasty, ...sure(3, 1)]), [1]);
});
