/** Opens a socket, or takes over the one that early_socket.js dialled while the page loaded. */

// The server waits 10 s for a hello, so an early socket that is older than this is about to go.
const EARLY_SOCKET_MS = 5000;

/** @param {string} url */
export function dial(url) {
  if (!window.earlySocket) return new WebSocket(url);
  const { socket, at } = window.earlySocket;
  delete window.earlySocket;
  const fresh = performance.now() - at < EARLY_SOCKET_MS;
  if (fresh && socket.url === url && socket.readyState <= WebSocket.OPEN) return socket;
  socket.close();
  return new WebSocket(url);
}
