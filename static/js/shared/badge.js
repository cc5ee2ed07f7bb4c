/** A player's flag as an element, to stand beside their name. */

import { INK } from "../draw/palette.js";
import { POLE, playerStyle } from "../draw/player_style.js";
import { svg } from "./dom.js";

/** @param {number | undefined} player */
export function badge(player) {
  const { colour, cloth } = playerStyle(player);
  return svg(
    "svg",
    { class: "badge", viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("rect", { width: 100, height: 100, rx: 24, fill: colour }),
    svg("path", { d: POLE, fill: INK }),
    svg("path", { d: cloth, fill: INK, "fill-rule": "evenodd" }),
  );
}
