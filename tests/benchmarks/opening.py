"""How long a page takes to show its cells on a slow link, on a first visit and on a later one.

Run: python -m tests.benchmarks.opening

Chromium reaches the server through a relay on loopback that delays every byte, charges a round
trip for each new connection, and shares one line's bandwidth among them all, WebSockets included.
Each visit starts with no connection open. Exits with 1 if a median misses its target.
"""

import asyncio
import contextlib
import statistics
import sys
import tempfile

from cosweep.client import create
from tests.browser.chromium import PHONE, launch
from tests.support.processes import Cosweep
from tests.support.worlds import partly_cleared, plant

ROUND_TRIP_SECONDS = 0.150
BYTES_PER_SECOND = 1_600_000 / 8
PACKET_BYTES = 1460
# The browser's language, and the seconds allowed for a first visit and for a later one.
PAGES = {
    "invite": ("en", 1.8, 0.9),
    "invite in Russian": ("ru", 2.0, 1.1),
    "world": ("en", 2.0, 1.0),
}
RUNS = 5

STOPWATCH = """
    window.shown = new Promise((resolve) => {
        const stop = () => {
            const files = performance.getEntriesByType("resource").filter((f) => f.transferSize);
            resolve([performance.now() / 1000, files.length + 1]);
        };
        if (location.pathname === "/world") {
            // Its board is drawn before its cells come, so wait for the frame after the first tile.
            window.WebSocket = class extends WebSocket {
                constructor(url) {
                    super(url);
                    this.addEventListener("message", ({data}) => {
                        if (data.includes('"tile"')) requestAnimationFrame(() => setTimeout(stop));
                    });
                }
            };
        } else {
            new MutationObserver(() => {
                if (document.querySelector("[data-connection=live] #board[data-view]")) stop();
            }).observe(document, {subtree: true, attributes: true});
        }
    });
"""


class SlowLink:
    def __init__(self, port):
        self.downloaded = 0
        self._port = port
        self._free_at = {"up": 0.0, "down": 0.0}
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self.hang_up()

    async def hang_up(self):
        for writer in self._writers:
            writer.close()
        await asyncio.sleep(4 * ROUND_TRIP_SECONDS)

    async def _connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers |= {to_browser, to_server}
        await asyncio.sleep(ROUND_TRIP_SECONDS)  # TCP's handshake
        await asyncio.gather(
            self._carry(from_browser, to_server, "up"), self._carry(from_server, to_browser, "down")
        )

    async def _carry(self, source, sink, way):
        loop = asyncio.get_running_loop()
        with contextlib.suppress(ConnectionError):
            while packet := await source.read(PACKET_BYTES):
                sent = max(self._free_at[way], loop.time()) + len(packet) / BYTES_PER_SECOND
                self._free_at[way] = sent
                self.downloaded += len(packet) * (way == "down")
                loop.call_at(sent + ROUND_TRIP_SECONDS / 2, sink.write, packet)
                # Connections take turns, a few packets ahead so that the line never idles.
                await asyncio.sleep(sent - loop.time() - 0.02)
        loop.call_later(ROUND_TRIP_SECONDS, sink.close)


async def visit(context, link, url):
    """Seconds until the board shows, with the requests and bytes until then."""
    page = await context.new_page()
    await link.hang_up()
    link.downloaded = 0
    await page.goto(url, wait_until="commit")
    seconds, requests = await page.evaluate("shown")
    downloaded = link.downloaded
    await page.wait_for_load_state("networkidle")
    await page.close()
    return seconds, requests, downloaded


async def measure(server):
    await plant(partly_cleared(1000), data=server.folder / "data")
    visits = {(name, which): [] for name in PAGES for which in ("first", "later")}
    async with launch() as browser, SlowLink(server.port) as link:
        for _ in range(RUNS):
            for name, (language, *_) in PAGES.items():
                game = await create(server.url, difficulty="intermediate")
                url = f"{server.url}/world" if name == "world" else game.play_url
                context = await browser.new_context(**PHONE, locale=language)
                await context.add_init_script(STOPWATCH)
                for which in ("first", "later"):
                    result = await visit(context, link, url.replace(server.url, link.url))
                    visits[name, which].append(result)
                await context.close()
    return visits


def main():
    with tempfile.TemporaryDirectory() as folder, Cosweep(folder) as server:
        visits = asyncio.run(measure(server))
    print("| page | visit | median | slowest | requests | downloaded |\n" + "| --- " * 6 + "|")
    missed = False
    for (name, which), results in visits.items():
        seconds, requests, downloaded = map(statistics.median, zip(*results, strict=True))
        times = f"{seconds:.2f} s | {max(results)[0]:.2f} s"
        print(f"| {name} | {which} | {times} | {requests} | {downloaded / 1000:.0f} KB |")
        missed |= seconds > PAGES[name][1 if which == "first" else 2]
    sys.exit(missed)


if __name__ == "__main__":
    main()
