/** The folded settings that differ from those of the chosen way, so that none is in force unseen. */

import { t, tn } from "../shared/words.js";
import { chosenWay, forcedBy, inForce, USUAL, WAYS } from "./choices.js";

/** @import { Choices } from "./choices.js" */

/** @param {Choices} choices */
export function summary(choices) {
  const now = inForce(choices);
  const usual = { ...USUAL, ...WAYS[chosenWay(choices)], ...forcedBy(choices) };
  /** @type {Partial<Record<keyof Choices, string | false>>} */
  const words = {
    title: now.title,
    joining: now.joining === "anyone" ? t("anyone can join") : t("you admit newcomers"),
    public: t("public"),
    audience: t("watchers vote"),
    teams: tn("{n} team", "{n} teams", Number(now.teams)),
    show_boards: now.teams !== "0" && t("boards shown"),
    unlimited: t("no limit on lives"),
    lives: tn("{n} life", "{n} lives", Number(now.lives)),
    stun: t("{seconds} s stun", { seconds: Number(now.stun) }),
    no_guess: now.no_guess ? t("no guessing") : t("may need a guess"),
    logic: now.no_guess && logicName(now.logic),
    first_click: now.first_click === "safe" ? t("safe first dig") : t("risky first dig"),
    hints: t("no hints"),
    flagless: t("flagless"),
  };
  const names = /** @type {(keyof Choices)[]} */ (Object.keys(words));
  return names.flatMap((name) => (now[name] !== usual[name] && words[name]) || []).join(" · ");
}

/** @param {string} logic */
function logicName(logic) {
  if (logic === "easy") return t("easy logic");
  return logic === "medium" ? t("medium logic") : t("hard logic");
}
