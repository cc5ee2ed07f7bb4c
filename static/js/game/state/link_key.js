/** Takes the key out of the address bar. It imports nothing, so that it runs before all the rest. */

export const linkKey = location.hash.slice(1);

// A history entry outlives a reload, even one that comes before the game has loaded.
if (linkKey) {
  history.replaceState({ seat: { key: linkKey } }, "", location.pathname + location.search);
}
addEventListener("hashchange", () => location.hash && location.reload());
