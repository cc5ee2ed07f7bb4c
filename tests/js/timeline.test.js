/** A replay's board at any position. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Timeline } from "../../static/js/replay/timeline.js";
import { rowsOf } from "./support/boards.js";
import { randomFrom } from "./support/random.js";

const REPORT = {
  settings: { rows: 2, cols: 3 },
  status: "lost",
  started_at: 2000,
  opening: [],
  race: null,
  layout: "..*\n*..",
  moves: [
    { at: 1000, player: 2, row: 0, col: 1, on: true, cells: [[1, "F"]] },
    { at: 2000, player: 1, row: 0, col: 0, cells: [[0, "1"]] },
    { at: 2500, player: 1, row: 0, col: 1, on: false, cells: [[1, "#"]] },
    { at: 4000, player: 1, row: 1, col: 1, on: true, cells: [[4, "F"]] },
    { at: 5000, player: 2, row: 1, col: 0, cells: [[3, "X"]] },
  ],
};

function at(position, more) {
  const timeline = new Timeline({ ...REPORT, ...more });
  timeline.seek(position);
  return timeline;
}

const shown = ({ board }) => [rowsOf(board), Array.from(board.cells, (_, i) => board.playerAt(i))];

test("the board shows the moves so far, in the colours of whoever made them", () => {
  const none = undefined;
  assert.deepEqual(shown(at(2)), [
    ["1F#", "###"],
    [1, 2, none, none, none, none],
  ]);
});

test("any way to a position shows what going straight there shows", () => {
  const random = randomFrom(1);
  for (const more of [{}, { race: { team: 1 } }]) {
    const timeline = at(0, more);
    for (let step = 0; step < 200; step++) {
      const position = random.of(0, 1, 2, 3, 4, 5);
      timeline.seek(position);
      assert.deepEqual(shown(timeline), shown(at(position, more)));
    }
  }
});

test("a position beyond either end stops there", () => {
  assert.equal(at(99).position, 5);
  assert.equal(at(-1).position, 0);
});

test("the clock stands at zero for flags that came before the first dig", () => {
  assert.deepEqual(
    [0, 1, 2, 5].map((position) => at(0).timeAt(position)),
    [0, 0, 0, 3000],
  );
});

test("only the last move's blasts count as just exploded", () => {
  assert.deepEqual([at(4).exploded, at(5).exploded], [[], [3]]);
});

test("a lost race shows its mines and wrong flags at its end", () => {
  assert.deepEqual(rowsOf(at(5, { race: { team: 1 } }).board), ["1#*", "X!#"]);
});

test("a copy goes without the digs that are left out, and leaves the timeline alone", () => {
  const timeline = new Timeline(REPORT);
  timeline.seek(2);
  assert.deepEqual(rowsOf(timeline.copy([1])), ["#F#", "###"]);
  assert.deepEqual(rowsOf(timeline.board), ["1F#", "###"]);
});
