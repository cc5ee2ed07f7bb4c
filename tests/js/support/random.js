/** Random choices that a seed repeats. */

export function randomFrom(seed) {
  let state = seed;
  // A linear congruential generator, whose high bits are random enough for a test.
  const share = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  share();
  return {
    between: (least, most) => least + share() * (most - least),
    of: (...choices) => choices[Math.floor(share() * choices.length)],
  };
}
