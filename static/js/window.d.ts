interface Window {
  /** Left by net/early_socket.js, with the time at which it was dialled. */
  earlySocket?: { socket: WebSocket; at: number };
}
