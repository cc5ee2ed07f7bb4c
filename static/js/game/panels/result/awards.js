/** A round's awards. They go first to those whom the points passed over. */

import { count } from "../../../shared/format.js";

/** @import { Tally } from "../../../protocol.js" */

const MAX_AWARDS = 2;
const MINE_PENALTY = 5;

/**
 * Each goes to whoever has the most `merit`, if anyone has any.
 * @type {{title: string, merit: (tally: Tally) => number, why: (tally: Tally) => string}[]}
 */
const AWARDS = [
  {
    title: "Bomb squad",
    merit: ({ mines }) => mines,
    why: ({ mines }) => `found ${count(mines, "mine")} the hard way`,
  },
  {
    title: "Flag bearer",
    merit: ({ flags }) => flags,
    why: ({ flags }) => `planted ${count(flags, "flag")}`,
  },
  {
    title: "Lucky spade",
    // Points count the cells that were aimed at, so the rest fell open by themselves.
    merit: ({ cells, points, mines }) => {
      const perDig = cells / Math.max(points + MINE_PENALTY * mines, 1);
      return perDig >= 2 ? perDig : 0;
    },
    why: ({ cells }) => `opened ${count(cells, "cell")} with ease`,
  },
  {
    title: "Steady hands",
    merit: ({ cells, mines }) => (cells && !mines ? 1 / cells : 0),
    why: ({ cells }) => `opened ${count(cells, "cell")}, unhurt`,
  },
];

/**
 * The same for everyone who has the same tallies. Nobody gets two.
 * @param {Tally[]} tallies
 */
export function chooseAwards(tallies) {
  const earned = AWARDS.flatMap(({ title, merit, why }) => {
    const [winner] = tallies.toSorted((a, b) => merit(b) - merit(a) || a.points - b.points);
    return winner && merit(winner) > 0 ? [{ title, why: why(winner), winner }] : [];
  });
  return earned
    .filter(({ winner }, at) => earned.findIndex((award) => award.winner === winner) === at)
    .sort((a, b) => a.winner.points - b.winner.points)
    .slice(0, MAX_AWARDS)
    .map(({ title, why, winner }) => ({ title, why, player: winner.player }));
}
