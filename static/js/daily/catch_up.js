/** Finds the wins that a crew finished while this browser was away. */

import { fetchDailyWins } from "../net/api.js";
import { redraw } from "../shared/render.js";
import { DIFFICULTIES, RULES } from "../shared/rules.js";
import { today } from "./calendar.js";
import { addDays } from "./dates.js";
import { begun, noteWins, winOn } from "./history.js";

export function catchUp() {
  const oldest = addDays(today(), -RULES.daily_days);
  for (const difficulty of DIFFICULTIES) {
    const { date = "", game, player } = begun()[difficulty] ?? {};
    if (!game || !player || date < oldest || winOn(date, difficulty)) continue;
    fetchDailyWins(game).then(({ value }) => {
      noteWins(game, player, value?.wins ?? []);
      redraw();
    });
  }
}
