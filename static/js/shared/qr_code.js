/** A QR code as a picture, from the rows that the server makes. */

import { svg } from "./dom.js";

const QUIET_ZONE = 4;

/** @param {string[]} rows */
export function drawQrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { viewBox, role: "img", "aria-label": "QR code of the link", "shape-rendering": "crispEdges" },
    svg("path", { d: runs.join("") }),
  );
}
