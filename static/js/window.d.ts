/** What the inline scripts in a page's head have begun, for the modules to take over. */
interface Window {
  earlySocket?: { socket: WebSocket; at: number };
}

declare var earlyCatalogue: Promise<import("./shared/words.js").Catalogue | undefined> | undefined;
