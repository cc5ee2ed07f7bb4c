/** A card for each daily win, as the server states it: the result, its place, Publish and Share. */

import { dateName } from "../../daily/calendar.js";
import { best, streak, winOn, wins } from "../../daily/history.js";
import { resultTime, shareText, streakWords } from "../../daily/words.js";
import { dailyLink } from "../../net/addresses.js";
import { copyText } from "../../shared/clipboard.js";
import { byId, html, setText } from "../../shared/dom.js";
import { dailyTitle, ordinal } from "../../shared/format.js";
import { copy, place } from "../../shared/markup.js";
import { keyed, redraw, redrawIn } from "../../shared/render.js";
import { RULES } from "../../shared/rules.js";
import { number, t, worded } from "../../shared/words.js";
import styles from "./result.css" with { type: "css" };
import markup from "./result.html" with { type: "text" };

/** @import { DailyWin } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

// A card may open under a finger that was aimed at the board, and publishing cannot be undone.
const ARMING_MS = 1000;

/** @type {Map<number, {armedAt: number, news?: () => string, bad?: boolean}>} by round */
const cards = new Map();

/** @param {Page} page */
export function mount(page) {
  const { game } = page;
  document.adoptedStyleSheets.push(styles);
  place(markup, "daily");
  page.render(() => {
    // An older win stays for as long as it could still be published.
    const shown = (game.latest("daily")?.wins ?? []).filter(
      (win) => win.round >= game.state.round - 1 || !(win.published || win.obstacle),
    );
    keyed(
      byId("daily-result"),
      shown.reverse(),
      (win) => win.round,
      (win) => {
        cards.set(win.round, { armedAt: performance.now() + ARMING_MS });
        return copy("daily-win");
      },
      (card, win) => drawCard(page, card, win),
    );
  });
}

/**
 * @param {Page} page
 * @param {HTMLElement} card
 * @param {DailyWin} win
 */
function drawCard({ game, connection }, card, win) {
  const part = (/** @type {string} */ name) =>
    /** @type {HTMLElement} */ (card.querySelector(name));
  const state = cards.get(win.round) ?? { armedAt: 0 };
  const solo = win.crew === "solo";
  setText(part("h3"), `${dailyTitle(win.difficulty)} · ${dateName(win.date)}`);
  setText(part(".time"), resultTime(win.milliseconds));
  setText(part(".mines"), number(win.mines));
  setText(part(".place"), win.place ? ordinal(win.place) : "–");
  const listed = solo ? t("solo place") : t("team place");
  // Translators: Under the place that a result would take in its table, such as "3rd".
  setText(part(".place-name"), win.published || !win.place ? listed : t("would place"));
  keyed(part(".boasts"), boasts(game, win), String, (text) =>
    html("span", { class: "chip" }, text),
  );
  setText(part(".terms"), terms(game, win));
  setText(part(".news"), state.news?.() ?? "");
  part(".news").classList.toggle("error", state.bad === true);
  setText(part("a"), solo ? t("See the solo table") : t("See the team table"));
  part("a").setAttribute("href", dailyLink(win));

  const [publish, arming] = [part(".publish"), state.armedAt - performance.now()];
  if (arming > 0) redrawIn(arming);
  // It stays once pressed, so that it keeps the focus and a double click does not land on Share.
  publish.hidden = game.role !== "host" || win.obstacle !== null;
  publish.ariaDisabled = String(win.published || arming > 0);
  setText(publish, win.published ? t("Published") : t("Publish"));
  publish.onclick = async () => {
    if (publish.ariaDisabled === "true") return;
    const refusal = await connection.command({ type: "publish", round: win.round });
    Object.assign(state, { news: () => (refusal ? worded(refusal) : ""), bad: true });
    redraw();
  };
  part(".share").hidden = !earned(game, win);
  part(".share").onclick = async () => {
    Object.assign(state, { news: await share(game, win), bad: false });
    redraw();
  };
}

/**
 * @param {Game} game
 * @param {DailyWin} win
 */
function earned({ me }, { players }) {
  return me !== null && players.includes(me);
}

/**
 * What publishing would show, or why it is not offered.
 * @param {Game} game
 * @param {DailyWin} win
 */
function terms({ role }, win) {
  if (win.obstacle) return worded(win.obstacle);
  // A name that is written from right to left must leave the sentence around it in order.
  const values = { names: win.names.map((name) => `\u2068${name}\u2069`), days: RULES.daily_days };
  if (win.published) return t("It is in the table, under {names}.", values);
  return role === "host"
    ? t("Publishing shows {names} to anyone, for {days} days.", values)
    : t("The host can publish this, which shows {names} to anyone for {days} days.", values);
}

/**
 * What only this browser knows of its player.
 * @param {Game} game
 * @param {DailyWin} win
 */
function boasts(game, win) {
  if (!earned(game, win)) return [];
  const { date, difficulty, crew } = win;
  const first = winOn(date, difficulty);
  const practice = win.practice || first?.game !== game.id || first.round !== win.round;
  const rivals = wins().filter((old) => old.difficulty === difficulty && old.crew === crew);
  const record = rivals.length > 1 && best(difficulty, crew) === first ? t("Personal best") : "";
  // Translators: A daily board that the player had seen before.
  return [practice ? t("Practice") : record, streakWords(streak())].filter(Boolean);
}

/**
 * Returns what to say of it, unless the device's own sheet has said enough.
 * @param {Game} game
 * @param {DailyWin} win
 */
async function share(game, win) {
  const place = win.published && win.place ? t("{place} place", { place: ordinal(win.place) }) : "";
  const text = shareText(win, [place, ...boasts(game, win)]);
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    const failure = await navigator.share({ text }).catch((error) => error);
    if (!failure || failure.name === "AbortError") return undefined;
  }
  const copied = await copyText(text);
  return () => (copied ? t("Copied, with no spoiler.") : `${t("Copy this:")}\n${text}`);
}
