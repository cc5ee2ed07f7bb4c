import assert from "node:assert/strict";
import { test } from "node:test";
import { channelName, readLines } from "../../static/js/game/stream/irc.js";
import { readVote } from "../../static/js/game/stream/vote_grammar.js";

const H8 = { row: 7, col: 7 };

test("a dig is read in each way that people type it", () => {
  for (const text of ["H8", "h8", "dig H8", "!dig H8", "!d H8", "!H8", " DIG  h8 ", "Ｈ８"]) {
    assert.deepEqual(readVote(text), { kind: "dig", ...H8 }, text);
  }
});

test("a flag is read in each way that people type it", () => {
  for (const text of ["f H8", "H8f", "h8 F", "!flag H8", "!f h8"]) {
    assert.deepEqual(readVote(text), { kind: "flag", ...H8 }, text);
  }
});

test("the columns D and F are not taken for verbs", () => {
  assert.deepEqual(readVote("f8"), { kind: "dig", row: 7, col: 5 });
  assert.deepEqual(readVote("f d8"), { kind: "flag", row: 7, col: 3 });
  assert.deepEqual(readVote("AB12"), { kind: "dig", row: 11, col: 27 });
});

test("what a chat program adds to repeat a line is ignored", () => {
  for (const padding of [" ", " \u034f", " \u{e0000}"]) {
    assert.deepEqual(readVote(`H8${padding}`), { kind: "dig", ...H8 });
  }
});

test("a sentence that merely contains a cell is no vote", () => {
  for (const text of ["I h8 this", "H8 is a mine", "H8?", "not H8", "H8 H9", "H0", "dig H8f", ""]) {
    assert.equal(readVote(text), null, text);
  }
});

test("a frame may hold several lines", () => {
  const [said, ping] = readLines(
    "@id=a;user-id=7 :ada!ada@ada.tmi.twitch.tv PRIVMSG #otter :H8 :)\r\nPING :tmi.twitch.tv\r\n",
  );
  assert.equal(said.tags.get("user-id"), "7");
  assert.deepEqual([said.command, said.target, said.text], ["PRIVMSG", "#otter", "H8 :)"]);
  assert.deepEqual([ping.command, ping.text], ["PING", "tmi.twitch.tv"]);
});

test("a line's text cannot pass for its tags or its command", () => {
  const [line, ...more] = readLines("@user-id=7 :a!a@a PRIVMSG #otter :@user-id=8 :x RECONNECT");
  assert.deepEqual([line.tags.get("user-id"), line.command, more], ["7", "PRIVMSG", []]);
});

test("/me is unwrapped", () => {
  assert.equal(readLines(":a!a@a PRIVMSG #otter :\x01ACTION H8\x01")[0].text, "H8");
});

test("a channel is found in its name or its address", () => {
  for (const typed of ["Otter", " @otter ", "#otter", "https://www.twitch.tv/Otter?x=1"]) {
    assert.equal(channelName(typed), "otter", typed);
  }
});

test("what cannot be a channel is refused, so that it never reaches the protocol", () => {
  for (const typed of ["", "two words", "a,#b", "a\r\nPART #b", "example.com/otter"]) {
    assert.equal(channelName(typed), null, typed);
  }
});
