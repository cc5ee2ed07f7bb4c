/** What the settings form's choices amount to, and how a finished race is announced. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { headline } from "../../static/js/game/result/headline.js";
import { chosenWay, roundSettings, USUAL, WAYS } from "../../static/js/settings/choices.js";
import { summary } from "../../static/js/settings/summary.js";

const NO_LIMIT = 1_000_000;

test("a way to play is recognised from its rules, keeps the board, and needs no summary", () => {
  for (const [way, rules] of Object.entries(WAYS)) {
    const choices = { ...USUAL, board: "expert", ...rules };
    assert.equal(chosenWay(choices), way);
    assert.equal(roundSettings(choices, NO_LIMIT).difficulty, "expert");
    assert.equal(summary(choices), "");
  }
});

test("the summary names what differs from the way's own rules", () => {
  const choices = { ...USUAL, ...WAYS.race, teams: "3", no_guess: false, public: true };
  assert.equal(summary(choices), "public · 3 teams · may need a guess");
});

test("a board from a file is never asked for as a race or by logic", () => {
  const choices = { ...USUAL, ...WAYS.race, logic: "hard", board: "file" };
  const { teams, no_guess, logic, first_click } = roundSettings(choices, NO_LIMIT);
  assert.deepEqual([teams, no_guess, logic, first_click], [0, false, undefined, undefined]);
});

test("a race's headline follows the server's winners, for each side and for a watcher", () => {
  const boards = [
    { team: 1, players: [1], safe_left: 9, place: 2 },
    { team: 2, players: [2], safe_left: 4, place: 1 },
  ];
  const titles = (winners) =>
    [1, 2, null].map((me) => headline({ race: { boards, winners } }, me).title);
  assert.deepEqual(titles([2]), ["2nd place", "You win!", "Team 2 wins!"]);
  assert.deepEqual(titles(undefined), ["A tie!", "A tie!", "A tie!"]);
});
