import assert from "node:assert/strict";
import { test } from "node:test";
import { Land } from "../../static/js/world/land.js";
import { placeIn, windowFor } from "../../static/js/world/windows.js";

const LARGE = { rows: 1000, cols: 1000 };

test("a window is whole tiles that hold the view, or its middle, and never over 256 cells", () => {
  for (let top = 0; top < 1000; top += 37) {
    for (let bottom = top + 1; bottom <= 1000; bottom += 53) {
      const { row, rows } = windowFor({ top, bottom, left: 0, right: 9 }, LARGE);
      const [from, to] = bottom - top < 170 ? [top, bottom] : Array(2).fill((top + bottom) / 2);
      assert.ok(row % 32 === 0 && rows <= 256 && row + rows <= 1000, `${top} to ${bottom}`);
      assert.ok(row <= from && to <= row + rows, `${top} to ${bottom}`);
    }
  }
});

test("an address names a cell of this world, or nothing", () => {
  const hashes = ["#12,999", "#12%2C999).", "#12,1000", "#-1,5", "#x", ""];
  const found = { row: 12, col: 999 };
  assert.deepEqual(
    hashes.map((hash) => placeIn(hash, LARGE)),
    [found, found, null, null, null, null],
  );
});

test("cells are drawn as not arrived, out of reach or hidden, and reach does not wrap", () => {
  const land = new Land(3, 5);
  const redrawn = new Set();
  land.replace({ row: 0, col: 0, rows: 2, cols: 5, board: "##########", owners: [] });
  land.onChange = (cells) => cells.map((cell) => redrawn.add(cell));
  land.patch([[4, "1"]]);
  const picture = String.fromCharCode(...land.cells.map((_, index) => land.pictureAt(index)));
  assert.equal(picture, "~~~#1~~~##?????");
  assert.deepEqual([...redrawn].sort(), [3, 4, 8, 9]);
});
