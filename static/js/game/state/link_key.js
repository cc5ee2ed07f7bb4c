/** Takes the key out of the address bar. It imports nothing, so that it runs before all the rest. */

// Mail and chat programs add punctuation and parameters to a link, or escape its `#`.
const MARKED_KEY = /(?:#|%23|%2523)([A-Za-z0-9]+)/;

export const linkKey = (location.search + location.hash).match(MARKED_KEY)?.[1] ?? "";

// A history entry outlives a reload, even one that comes before the game has loaded.
if (linkKey) {
  const query = location.search.split(MARKED_KEY)[0];
  history.replaceState({ seat: { key: linkKey } }, "", location.pathname + query);
}
addEventListener("hashchange", () => location.hash && location.reload());
