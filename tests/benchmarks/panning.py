"""The page's script time per frame while panning a 1000×1000 board on which 20 others play.

Run: python -m tests.benchmarks.panning

Every callback of the page is timed: frames, input, messages and timers. The view moves in every
frame, and the others dig, flag and point in the region that it crosses.
"""

import asyncio
import contextlib
import os
import random
import statistics
import tempfile

from cosweep import Cell, SeededPlacement, Size
from cosweep.client import create, join
from tests.browser.chromium import DESKTOP, launch
from tests.browser.tab import Tab
from tests.support.processes import Cosweep

SIZE = Size(1000, 1000)
MINES = 180_000
SEED = 1
OTHERS = 20
SECONDS_PER_MOVE = 0.25
REGION = 100  # the others play in this many rows and columns
FRAMES = 600
ZOOMS = {"as opened": 0, "smallest legible": 4, "from afar": 3}  # further presses of minus

STOPWATCH = """
    window.spent = 0;
    window.plainFrame = requestAnimationFrame.bind(window);
    const timed = (callback) => typeof callback !== "function" ? callback : function (...details) {
        const began = performance.now();
        try { return callback.apply(this, details); }
        finally { spent += performance.now() - began; }
    };
    const wait = setTimeout, listen = EventTarget.prototype.addEventListener;
    const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    requestAnimationFrame = (callback) => plainFrame(timed(callback));
    setTimeout = (callback, ms) => wait(timed(callback), ms);
    EventTarget.prototype.addEventListener = function (type, callback, options) {
        listen.call(this ?? window, type, timed(callback), options);
    };
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(callback) { set.call(this, timed(callback)); },
    });
"""

# Circles at 24 pixels a frame, starting from the board's corner.
PAN = """async (frames) => {
    const board = document.getElementById("board"), times = [];
    const at = {clientX: 500, clientY: 400, cancelable: true};
    for (let frame = 0; frame < frames; frame++) {
        const turn = frame / 25;
        const step = {deltaX: 24 * Math.sin(turn), deltaY: 24 * Math.sin(turn + 1)};
        board.dispatchEvent(new WheelEvent("wheel", {...at, ...step}));
        await new Promise(plainFrame);
        times.push(spent);
        spent = 0;
    }
    return times.slice(1);
}"""


async def keep_playing(player, field, rng):
    while True:
        await asyncio.sleep(rng.uniform(0, 2 * SECONDS_PER_MOVE))
        cell = rng.randrange(REGION), rng.randrange(REGION)
        await player.point(*cell)
        await (player.flag if field.mask[cell] else player.reveal)(*cell)


async def measure(tab):
    print(f"{'view':<17} {'cell px':>7} {'median ms':>10} {'p99 ms':>7} {'worst ms':>9}")
    for name, presses in ZOOMS.items():
        await tab.keys(*["-"] * presses)
        _, _, side = await tab.view()
        times = await tab.page.evaluate(PAN, FRAMES)
        median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"{name:<17} {side:7.1f} {median:10.1f} {p99:7.1f} {max(times):9.1f}")


async def main():
    print(f"Load average before the run: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    field = SeededPlacement(SEED).lay(SIZE, MINES, Cell(5, 5), "opening")
    async with contextlib.AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(Cosweep(folder))
        game = await create(server.url, rows=SIZE.rows, cols=SIZE.cols, mines=MINES, seed=SEED)
        await (await stack.enter_async_context(join(game.host_url))).reveal(5, 5)
        others = [await stack.enter_async_context(join(game.play_url)) for _ in range(OTHERS)]

        browser = await stack.enter_async_context(launch())
        tab = Tab(await browser.new_page(**DESKTOP))
        await tab.page.add_init_script(STOPWATCH)
        await tab.page.goto(game.play_url)
        await tab.joined()
        async with asyncio.TaskGroup() as group:
            playing = [
                group.create_task(keep_playing(player, field, random.Random(seat)))
                for seat, player in enumerate(others)
            ]
            await measure(tab)
            for task in playing:
                task.cancel()
        assert not tab.errors, tab.errors


if __name__ == "__main__":
    asyncio.run(main())
