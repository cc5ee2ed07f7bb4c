/** What the inline scripts in a page's head have begun, for the modules to take over. */
interface Window {
  earlySocket?: { socket: WebSocket; at: number };
}

/** Undefined if it could not be had. */
type FetchedCatalogue = Promise<import("./shared/words.js").Catalogue | undefined>;

declare var earlyCatalogue: FetchedCatalogue | undefined;
declare var fetchCatalogue: (code: string) => FetchedCatalogue;
