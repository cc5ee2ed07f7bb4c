/** A press acts only on what has been still and visible for long enough to be read. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Desk } from "./support/desk.js";
import { randomFrom } from "./support/random.js";

const GLANCE_MS = 250;
const READING_MS = 500;
const HOLD_MS = 430;
// The last few pixels of a glide creep, and can be read.
const CREEP_PX = 2;
const SPOT = { x: 200, y: 300 };

const intents = (desk) => desk.acts.map(({ intent }) => intent);

function doubleTap(desk, device, spot) {
  desk.press(device, [spot]);
  desk.wait(300);
  desk.press(device, [spot]);
}

function playAtRandom(seed) {
  const random = randomFrom(seed);
  const desk = new Desk({ motion: random.of("system", "reduced") });
  let spot = SPOT;
  const device = () => random.of("touch", "touch", "mouse");
  const swing = () => random.of(-1, 1) * random.between(10, 40);
  const steps = [
    () => desk.press(device(), [spot]),
    () => desk.press("touch", [spot], random.between(0, 3000)),
    () => doubleTap(desk, device(), spot),
    () => desk.flick(spot, swing(), swing()),
    () => desk.open(desk.camera.cellAt(spot) ?? 0),
    () => desk.cameraController.goTo(Math.floor(random.between(0, 40_000))),
    () => {
      spot = { x: random.between(130, 270), y: random.between(130, 470) };
    },
  ];
  for (let step = 0; step < 40; step++) {
    random.of(...steps)();
    desk.wait(random.of(0, 30, 150, 400, 700, 1500));
  }
  return desk;
}

test("whatever the gestures, a press acts only on what was still for long enough to be read", () => {
  let acted = 0;
  for (let seed = 1; seed <= 150; seed++) {
    const { acts, frames, openedAt } = playAtRandom(seed);
    for (const { intent, index, press } of acts) {
      const what = `seed ${seed}: ${intent} at ${press.downAt}`;
      const since = press.downAt - READING_MS;
      const seen = frames.filter(({ at }) => at > since && at <= press.upAt);
      assert.equal(index, press.cell, `${what} missed its cell`);
      assert.ok(!seen.some(({ slid }) => slid > CREEP_PX), `${what} came on a moving view`);
      if (intent !== "primary") continue;
      const opened = openedAt.get(index);
      assert.ok(
        opened <= press.downAt - GLANCE_MS || opened >= press.upAt,
        `${what} came on a fresh number`,
      );
      assert.ok(press.upAt - press.downAt < HOLD_MS, `${what} was a resting finger`);
    }
    acted += acts.length;
  }
  assert.ok(acted > 500, "the gate lets hardly anything through");
});

for (const device of ["touch", "mouse"]) {
  test(`quick presses by ${device} on one cell after another all act`, () => {
    const desk = new Desk();
    for (const x of [100, 140, 180]) desk.press(device, [{ x, y: 300 }]);
    assert.deepEqual(intents(desk), ["primary", "primary", "primary"]);
  });

  test(`a double press by ${device} does not chord on the number that it opened`, () => {
    const desk = new Desk();
    doubleTap(desk, device, SPOT);
    assert.deepEqual(intents(desk), ["primary"]);
    desk.wait(READING_MS);
    desk.press(device, [SPOT]);
    assert.deepEqual(intents(desk), ["primary", "primary"]);
  });
}

for (const motion of ["system", "reduced"]) {
  test(`a double tap after a flick digs nothing, with ${motion} motion`, () => {
    const desk = new Desk({ motion });
    desk.flick(SPOT, 30, 0);
    desk.wait(100);
    doubleTap(desk, "touch", SPOT);
    assert.deepEqual(intents(desk), []);
    desk.wait(READING_MS);
    desk.press("touch", [SPOT]);
    assert.deepEqual(intents(desk), ["primary"]);
  });
}

test("a finger that rests on a number is no tap when it lifts", () => {
  const desk = new Desk();
  desk.open(desk.camera.cellAt(SPOT));
  desk.wait(READING_MS);
  desk.press("touch", [SPOT], 3000);
  assert.ok(!intents(desk).includes("primary"));
});
