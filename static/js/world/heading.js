/** Which world this is and how far it has got, in the parts that the page and the overlay share. */

import { byId, setText } from "../shared/dom.js";
import { percent, shape } from "../shared/format.js";
import { t, tn } from "../shared/words.js";

/** @param {import("./world.js").World} world */
export function drawHeading({ summary, progress }) {
  if (!summary) return;
  const { number, diggers, safe_left, status } = summary;
  setText(byId("title"), t("World {number}", { number }));
  const details = [
    diggers > 0 && tn("{n} person is digging", "{n} people are digging", diggers),
    status === "ongoing" && tn("{n} safe cell left", "{n} safe cells left", safe_left),
    shape(summary),
  ];
  setText(byId("details"), details.filter(Boolean).join(" · "));
  setText(byId("progress"), percent(progress));
  byId("progress-dial").style.setProperty("--share", progress.toFixed(3));
}
