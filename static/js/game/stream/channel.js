/** Relays a Twitch channel's chat as votes. The page's address names it, so a reload keeps it. */

import { byId, setText } from "../../shared/dom.js";
import { redraw } from "../../shared/render.js";
import { t } from "../../shared/words.js";
import { sendAsHost } from "../host/commands.js";
import { channelName } from "./irc.js";
import { TwitchChat } from "./twitch.js";
import { readVote } from "./vote_grammar.js";

/** @import { Page } from "../page.js" */
/** @import { VoteKind } from "../state/votes.js" */

/** @param {Page} page */
export function mountChannel(page) {
  const { game, connection } = page;
  const field = byId("twitch-channel", HTMLInputElement);
  /** @type {TwitchChat | null} */
  let chat = null;
  let misspelt = false;
  /** @type {{kind: VoteKind, cell: string} | null} the last vote, which is all that is kept of chat */
  let heard = null;

  /**
   * @param {string} user
   * @param {string} text
   */
  const relay = (user, text) => {
    const vote = readVote(text);
    const { board, state } = game;
    if (!vote || vote.row >= board.rows || vote.col >= board.cols) return;
    heard = { kind: vote.kind, cell: board.name(board.index(vote.row, vote.col)) };
    redraw();
    if (!game.votes.open) return;
    // Every tab that reads this channel names its viewers alike, so none is counted twice.
    const voter = `twitch:${user}`;
    connection.signal({ type: "vote", deal: state.deal, ...vote, voter, shared: true });
  };

  /** @param {string | null} typed null to disconnect */
  const tuneTo = (typed) => {
    const channel = typed === null ? null : channelName(typed);
    misspelt = typed !== null && !channel;
    chat?.close();
    chat = channel ? new TwitchChat(channel, relay, redraw) : null;
    heard = null;
    field.value = channel ?? typed ?? field.value;
    const address = new URL(location.href);
    if (channel) address.searchParams.set("twitch", channel);
    else address.searchParams.delete("twitch");
    history.replaceState(history.state, "", address);
  };
  const isTuned = () => chat !== null && chat.channel === channelName(field.value);

  byId("twitch").addEventListener("submit", (event) => {
    event.preventDefault();
    field.focus();
    if (!isTuned()) tuneTo(field.value);
    if (chat && game.state.settings.audience === "watch") {
      sendAsHost(page, { type: "configure", settings: { audience: "play" } });
    }
  });
  byId("twitch-disconnect").addEventListener("click", () => {
    tuneTo(null);
    field.focus();
  });
  if (game.role === "host") tuneTo(new URLSearchParams(location.search).get("twitch"));

  const status = () => {
    if (misspelt) return t("A channel’s name has only letters, digits and _.");
    return chat ? describeChat(chat) : t("Its chat can then vote on cells. You need no login.");
  };
  const lastVote = () => {
    if (chat?.state !== "connected") return "";
    if (!game.votes.open && !game.over) return t("This round takes no votes.");
    if (!heard) return t("No vote heard yet.");
    const { kind, cell } = heard;
    return kind === "dig"
      ? t("Last vote: dig {cell}.", { cell })
      : t("Last vote: flag {cell}.", { cell });
  };
  page.render(() => {
    const failed = misspelt || chat?.state === "unknown" || chat?.state === "suspended";
    byId("twitch-connect").hidden = isTuned();
    byId("twitch-disconnect").hidden = !isTuned();
    setText(byId("twitch-status"), status());
    byId("twitch-status").classList.toggle("error", failed);
    setText(byId("twitch-heard"), lastVote());
    // The host's panel and the top bar say as much while the dialog is closed.
    setText(byId("stream-status"), chat || misspelt ? `${status()} ${lastVote()}` : "");
    byId("go-live").dataset.chat = chat?.state ?? "";
  });
}

/** @param {TwitchChat} chat */
function describeChat({ state, channel }) {
  switch (state) {
    case "connected":
      return t("Connected to {channel}. Keep this tab open.", { channel });
    case "connecting":
      return t("Connecting to {channel}…", { channel });
    case "reconnecting":
      return t("No connection to Twitch. Trying again…");
    case "suspended":
      return t("Twitch says that {channel} is suspended.", { channel });
    default:
      return t("Twitch has no channel called {channel}. Check the name.", { channel });
  }
}
