/** The text of Twitch's chat protocol, which is IRC with tags. */

/**
 * @typedef {object} IrcLine
 * @property {Map<string, string>} tags
 * @property {string} command
 * @property {string} target the first parameter, which for a line of chat is `#channel`
 * @property {string} text the last parameter, without the wrapping of `/me`
 */

const LINE = /^(?:@(?<tags>\S+) )?(?::\S+ )?(?<command>\w+)(?<middle>.*?)(?: :(?<text>.*))?$/s;
const ACTION = "\x01ACTION ";
const CHANNEL =
  /^(?:(?:https?:\/\/)?(?:\w+\.)?twitch\.tv\/(?:popout\/)?(\w{1,25})(?:[/?#].*)?|[@#]?(\w{1,25}))$/;

/**
 * @param {string} frame one or more lines
 * @returns {IrcLine[]}
 */
export function readLines(frame) {
  return frame.split(/\r?\n/).flatMap((line) => {
    const { tags = "", command, middle, text = "" } = line.match(LINE)?.groups ?? {};
    if (!command) return [];
    return {
      tags: new Map(tags.split(";").map((tag) => /** @type {[string, string]} */ (tag.split("=")))),
      command,
      target: middle.trim().split(" ")[0],
      text: text.startsWith(ACTION) ? text.slice(ACTION.length).replaceAll("\x01", "") : text,
    };
  });
}

/**
 * A channel's name as Twitch wants it, or null if this cannot be one.
 * @param {string} typed a name, perhaps after `@` or `#`, or the channel's address
 */
export function channelName(typed) {
  const [, linked, named] = typed.trim().toLowerCase().match(CHANNEL) ?? [];
  return linked ?? named ?? null;
}
