/**
 * Dials a game's or the world's socket while its page is still loading; dial.js takes it over.
 * The server writes this into each page's head, since even a cached script would come too late.
 */

{
  const game = location.pathname
    .match(/(?:\/g\/([A-Za-z0-9]{16})|\/(world))\/?$/)
    ?.slice(1)
    .join("");
  if (game) {
    const socket = new WebSocket(
      new URL(`ws/${game}`, document.baseURI).href.replace(/^http/, "ws"),
    );
    window.earlySocket = { socket, at: performance.now() };
    // Only a refusal comes before hello, and the page must hear that on a socket of its own.
    socket.onmessage = () => socket.close();
  }
}
