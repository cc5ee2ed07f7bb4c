/** The addresses that pages make, and what they read from their own. */

import "./support/window.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { gameLink, here, replayLink, socketAddress } from "../../static/js/net/addresses.js";

let visits = 0;

/** The module reads the address as it loads, so each visit loads it anew. */
async function open(address) {
  globalThis.location = new URL(address, "http://localhost");
  let left = address;
  globalThis.history = {
    replaceState(_state, _title, url) {
      left = url;
    },
  };
  const { linkKey } = await import(`../../static/js/game/state/link_key.js?${visits++}`);
  return [linkKey, left];
}

test("links keep the site's scheme, port and sub-path", () => {
  document.baseURI = "https://example.org:8443/mines/";
  assert.equal(gameLink("ID", "KEY"), "https://example.org:8443/mines/g/ID#KEY");
  assert.equal(replayLink("ID", 3), "https://example.org:8443/mines/g/ID/rounds/3");
  assert.equal(socketAddress("ID"), "wss://example.org:8443/mines/ws/ID");
});

test("a page finds its game and round under a sub-path, with or without a last slash", () => {
  for (const [path, expected] of [
    ["/mines/g/ID", { game: "ID", round: "" }],
    ["/g/ID/rounds/3/", { game: "ID", round: "3" }],
    ["/daily", { game: "", round: "" }],
  ]) {
    globalThis.location = new URL(path, "http://localhost");
    assert.deepEqual(here(), expected);
  }
});

test("a key is read from a link that a chat program has altered, and leaves the address", async () => {
  for (const tail of ["#Key1", "#Key1).", "#Key1?utm_source=chat", "#Key1&e=1"]) {
    assert.deepEqual(await open(`/g/ID${tail}`), ["Key1", "/g/ID"]);
  }
  assert.deepEqual(await open("/g/ID?a=1%23Key1"), ["Key1", "/g/ID?a=1"]);
  assert.deepEqual(await open("/g/ID?a=1%2523Key1"), ["Key1", "/g/ID?a=1"]);
});

test("a link without a key stays as it is", async () => {
  assert.deepEqual(await open("/g/ID?watch"), ["", "/g/ID?watch"]);
});
