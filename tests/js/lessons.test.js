import "./support/window.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { FLAG, HIDDEN } from "../../static/js/board/cells.js";
import { LessonStep } from "../../static/js/learn/lesson_step.js";
import { LESSONS } from "../../static/js/learn/lessons.js";
import {
  loadFile,
  notePuzzle,
  noteRound,
  progress,
  puzzleLevel,
  toFile,
} from "../../static/js/learn/progress/record.js";

const STEPS = LESSONS.flatMap(({ steps }) => steps);

test("following Show me solves every step", () => {
  for (const data of STEPS) {
    const step = new LessonStep(data);
    for (let moves = 0; !step.solved; moves++) {
      assert(moves < 50, data.picture);
      step.showMe();
      const { highlights } = step.remark;
      const [cell, role] = highlights.find(([, role]) => role !== "proof");
      const chord = data.goal === "chord" && role === "safe";
      const type = role === "mine" ? "flag" : chord ? "chord" : "reveal";
      step.move({ type, on: true, ...step.board.place(chord ? highlights[0][0] : cell) });
      assert.equal(step.remark, null, data.picture);
    }
  }
});

test("every wrong move is explained, and changes nothing", () => {
  for (const data of STEPS) {
    for (const [cell, letter] of [...data.picture.replaceAll(" ", "")].entries()) {
      const step = new LessonStep(data);
      if (step.board.cells[cell] !== HIDDEN) continue;
      const type = "m*b".includes(letter) ? "reveal" : "flag";
      assert.deepEqual(step.move({ type, on: true, ...step.board.place(cell) }), []);
      assert.match(step.remark.say(), /^[^{}]+\.$/);
      assert.equal(step.solved, false);
    }
  }
});

test("a given flag that is taken off can be put back, and its mine is never dug", () => {
  for (const data of STEPS) {
    const step = new LessonStep(data);
    const cell = step.board.cells.indexOf(FLAG);
    if (cell < 0) continue;
    const place = step.board.place(cell);
    step.move({ type: "flag", on: false, ...place });
    assert.deepEqual(step.move({ type: "reveal", ...place }), []);
    assert.deepEqual(step.move({ type: "flag", on: true, ...place }), [cell]);
  }
});

test("the puzzles' level rises with right answers, and falls with wrong ones", () => {
  const answers = [false, true, true, true, false, ...Array(20).fill(true), false, false, false];
  const levels = answers.map((right) => {
    notePuzzle(right);
    return puzzleLevel();
  });
  assert.deepEqual(levels.slice(0, 5), ["easy", "easy", "easy", "medium", "easy"]);
  assert.deepEqual(levels.slice(-4), ["hard", "hard", "hard", "medium"]);
});

test("a loaded file adds to the progress, once, and junk in it is left out", () => {
  noteRound({ at: 2, difficulty: "expert", won: false });
  const other = { at: 1, difficulty: "beginner", won: true, milliseconds: 9000, bbbv: 12 };
  const rounds = [other, null, { at: 3, difficulty: "x" }];
  const file = JSON.stringify({ ...JSON.parse(toFile()), lessons: ["flags", 7], rounds });
  assert.deepEqual([file, file, "{}", "null", "<"].map(loadFile), [
    true,
    true,
    false,
    false,
    false,
  ]);
  assert.deepEqual(progress().lessons, ["flags"]);
  assert.deepEqual(progress().rounds, [other, { at: 2, difficulty: "expert", won: false }]);
});

test("the best time outlasts the rounds that are kept", () => {
  const rounds = Array.from({ length: 6000 }, (_, at) => ({ at: at + 9, difficulty: "beginner" }));
  loadFile(JSON.stringify({ ...JSON.parse(toFile()), rounds }));
  assert.deepEqual([progress().rounds.length, progress().rounds[0].milliseconds], [5001, 9000]);
});
