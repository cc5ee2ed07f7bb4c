/** A list of a world's best diggers. */

import { badge } from "../shared/badge.js";
import { html, setText } from "../shared/dom.js";
import { keyed } from "../shared/render.js";
import { number } from "../shared/words.js";

/**
 * @param {Element} list
 * @param {import("../protocol.js").Leader[]} leaders
 * @param {number} [me]
 */
export function drawLeaders(list, leaders, me) {
  keyed(
    list,
    leaders.filter(({ points }) => points > 0),
    ({ player }) => player,
    ({ player, name }) =>
      html("li", {}, html("span"), badge(player), html("bdi", {}, name), html("b")),
    (row, { player, points }) => {
      row.classList.toggle("mine", player === me);
      // Equal points share a place.
      setText(row.children[0], number(1 + leaders.filter((each) => each.points > points).length));
      setText(row.children[3], number(points));
    },
  );
}
