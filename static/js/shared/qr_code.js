/** A QR code as a picture, from the rows that the server makes. */

import { makeQrCode } from "../net/api.js";
import { svg } from "./dom.js";
import { redraw } from "./render.js";
import { t } from "./words.js";

const QUIET_ZONE = 4;
const RETRY_MS = 15_000;

export class QrCode {
  /** @type {import("../protocol.js").Problem | undefined} why there is no picture */
  problem;
  #holder;
  /** @type {string | null} */
  #link = null;

  /** @param {Element} holder */
  constructor(holder) {
    this.#holder = holder;
  }

  /**
   * For use while rendering: only a link that differs from the last is fetched.
   * @param {string | null} link
   */
  show(link) {
    this.#holder.role = "img";
    this.#holder.ariaLabel = t("QR code of the link");
    if (link === this.#link) return;
    this.#link = link;
    this.problem = undefined;
    this.#holder.replaceChildren();
    if (link) this.#fetch(link);
  }

  /** @param {string} link */
  async #fetch(link) {
    const { value, problem } = await makeQrCode(link);
    if (link !== this.#link) return;
    this.problem = problem;
    if (value) this.#holder.replaceChildren(draw(value.rows));
    else setTimeout(() => link === this.#link && this.#fetch(link), RETRY_MS);
    redraw();
  }
}

/** @param {string[]} rows */
function draw(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { viewBox, "shape-rendering": "crispEdges" },
    svg("path", { d: runs.join("") }),
  );
}
