/** The summary that the server pushes a moment after a round has ended. */

/**
 * Undefined until it has come for the round and the team on show.
 * @param {import("../state/game.js").Game} game
 */
export function recapOf(game) {
  const recap = game.latest("recap");
  const { round, race } = game.state;
  return recap?.round === round && recap.team === (race?.team ?? null) ? recap : undefined;
}
