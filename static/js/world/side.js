/** Beside the board, or in a dialog on a phone: the leaders, the last visit and earlier worlds. */

import { fetchWorld } from "../net/api.js";
import { byId, setText } from "../shared/dom.js";
import { intl } from "../shared/format.js";
import { copy } from "../shared/markup.js";
import { keyed, onRender, redraw } from "../shared/render.js";
import { t, tn } from "../shared/words.js";
import { drawLeaders } from "./leaders.js";

/** @import { WorldSummary } from "../protocol.js" */

const compact = matchMedia("(width <= 900px), (height <= 480px)");

/** @param {import("./world.js").World} world */
export function mountSide(world) {
  const [dialog, past] = [byId("side-dialog", HTMLDialogElement), byId("past", HTMLDetailsElement)];
  /** @type {WorldSummary[]} */
  let earlier = [];
  /** The number of the world during which `earlier` was asked for. */
  let askedIn = 0;

  byId("open-side").onclick = () => dialog.showModal();
  onRender(() => {
    moveTo(byId("side-content"), byId(compact.matches ? "side-sheet" : "side"));
    moveTo(byId("extras"), byId(compact.matches ? "dialog-tools" : "bar-tools"));
    if (!compact.matches) dialog.close();
    const { summary, seat } = world;
    if (!summary) return;

    drawLeaders(byId("leaders"), summary.leaders, seat?.player);
    byId("no-leaders").hidden = summary.leaders.some(({ points }) => points > 0);
    const name = seat?.name;
    setText(
      byId("my-name"),
      name ? t("You are {name}.", { name }) : t("Your first move takes a seat."),
    );

    past.hidden = summary.number === 1;
    if (past.open && askedIn !== summary.number) {
      askedIn = summary.number;
      fetchWorld().then(({ value }) => {
        earlier = value?.past ?? earlier;
        redraw();
      });
    }
    if (!past.open) askedIn = 0;
    keyed(
      byId("past-worlds"),
      earlier,
      ({ number }) => number,
      () => copy("past-world"),
      drawPast,
    );
  });
}

/**
 * @param {Element} element
 * @param {Element} parent
 */
function moveTo(element, parent) {
  if (element.parentElement !== parent) parent.append(element);
}

/**
 * @param {HTMLElement} row
 * @param {WorldSummary} summary
 */
function drawPast(row, { number, rows, cols, started_at, ended_at, diggers, mistakes, leaders }) {
  const [title, facts, list] = row.children;
  const days = intl(Intl.DateTimeFormat, { dateStyle: "medium" });
  setText(title, `${t("World {number}", { number })} · ${rows}×${cols}`);
  const said = [
    days.formatRange(started_at, ended_at),
    tn("{n} digger", "{n} diggers", diggers),
    tn("{n} mistake", "{n} mistakes", mistakes),
  ];
  setText(facts, said.join(" · "));
  drawLeaders(list, leaders.slice(0, 3));
}
