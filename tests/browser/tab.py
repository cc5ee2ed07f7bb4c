"""A page of the site, worked as a person would work it."""

import contextlib
from pathlib import Path

from playwright.async_api import expect

from tests.support.waiting import PATIENCE, eventually

_SCRIPT = Path(__file__).with_name("read_canvas.js").read_text().replace("export default ", "")
_READ_CANVAS = f"async (asked) => {{ {_SCRIPT}; return readCanvas(asked); }}"

# Notes what the page sends, and can keep it back, as a slow network would.
SOCKET_SPY = """
    const send = WebSocket.prototype.send;
    window.socketSpy = {sent: [], held: null};
    WebSocket.prototype.send = function (text) {
        if (text.startsWith("{")) socketSpy.sent.push(JSON.parse(text));  // Twitch's lines are not
        if (socketSpy.held) socketSpy.held.push(() => send.call(this, text));
        else send.call(this, text);
    };
"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.expected_errors = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        # Chromium reports a breach of the Content-Security-Policy here too.
        page.on("console", self._note_error)

    def _note_error(self, line):
        # Asking a server that is down whether it is back is meant to fail, and a server may have no
        # world.
        may_fail = line.location.get("url", "").endswith(("/healthz", "/api/world"))
        if line.type == "error" and not may_fail:
            self.errors.append(line.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def expect_error(self, *fragments):
        """Chromium logs each refused request and failed socket, though the page handles them."""
        self.expected_errors += fragments

    def expect_outage(self):
        """A request that a dying server cuts off can fail in many ways."""
        self.expect_error("WebSocket", "net::ERR_")

    @property
    def unexpected_errors(self):
        return [e for e in self.errors if not any(part in e for part in self.expected_errors)]

    async def sees(self, selector, text):
        await expect(self[selector]).to_contain_text(text)

    async def link(self, selector):
        """The address in a field, which is empty until the frame after its dialog opens."""
        await expect(self[selector]).not_to_have_value("")
        return await self[selector].input_value()

    async def joined(self):
        await self["[data-connection=live] #board[data-view]"].wait_for()
        return self

    async def wake(self):
        """Tell the page that the network is back, so that it dials without waiting its turn."""
        await self.page.evaluate("dispatchEvent(new Event('online'))")

    async def open_pane(self, pane):
        """Show a tab of the side panel, which on a phone is in a drawer."""
        if not await self["#side"].is_visible():
            await self["#open-side"].click()
        await self[f"#{pane}-tab"].click()

    async def ends(self, status):
        await expect(self["#board"]).to_have_attribute("data-status", status)

    async def sent(self, *kinds):
        return [m for m in await self.page.evaluate("socketSpy.sent") if m["type"] in kinds]

    async def moves(self):
        sent = await self.sent("reveal", "flag", "chord")
        return [(move["type"], move["row"], move["col"]) for move in sent]

    @contextlib.asynccontextmanager
    async def lagging(self):
        """What the page sends inside the block reaches the server only at its end."""
        await self.page.evaluate("socketSpy.held = []")
        yield
        await self.page.evaluate("socketSpy.held.forEach((send) => send()); socketSpy.held = null")

    async def view(self):
        """The board's corner on the page, and the side of a cell."""
        return await self.page.evaluate(
            """async () => {
                await new Promise(requestAnimationFrame);
                const board = document.getElementById("board");
                const {left, top} = board.getBoundingClientRect();
                const [x, y, side] = board.dataset.view.split(" ").map(Number);
                return [left + x, top + y, side];
            }"""
        )

    async def spot(self, row, col):
        x, y, side = await self.view()
        return x + (col + 0.5) * side, y + (row + 0.5) * side

    async def cell_in_the_middle(self):
        box = await self["#board"].bounding_box()
        x, y, side = await self.view()
        row = (box["y"] + box["height"] / 2 - y) // side
        return int(row), int((box["x"] + box["width"] / 2 - x) // side)

    async def hover(self, row, col):
        await self.page.mouse.move(*await self.spot(row, col))

    async def settled(self):
        """Wait until the view has been still for long enough to take a press."""
        await self.view()
        await self.page.wait_for_function(
            "() => performance.now() - document.getElementById('board').dataset.movedAt > 500"
        )

    async def glance(self):
        """Wait for as long as a number must have been open before a press chords on it."""
        await self.page.wait_for_timeout(260)

    async def click(self, row, col, button="left"):
        await self.settled()
        await self.page.mouse.click(*await self.spot(row, col), button=button)

    async def tap(self, row, col):
        await self.settled()
        await self.page.touchscreen.tap(*await self.spot(row, col))

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def drawn(self, rows, cols):
        """For each of these cells, the symbol on the canvas and the player whose colour it has."""
        asked = {"rows": list(rows), "cols": list(cols), "players": [1, 2, 3, 4]}
        return await self.page.evaluate(_READ_CANVAS, asked)

    async def picture(self, rows, cols):
        return ["".join(symbol for symbol, _ in row) for row in await self.drawn(rows, cols)]

    async def shows(self, *picture, top=0, left=0):
        """Wait until the canvas shows these rows."""
        rows, cols = range(top, top + len(picture)), range(left, left + len(picture[0]))
        seen = None

        async def matches():
            nonlocal seen
            seen = await self.picture(rows, cols)
            return seen == list(picture)

        try:
            await eventually(matches)
        except AssertionError:
            raise AssertionError(f"the canvas shows {seen}, not {list(picture)}") from None

    async def covered(self, row, col):
        """Whether any mark lies on the middle of a cell, where its number is."""
        return await self.page.evaluate(
            """async ([row, col]) => {
                await new Promise(requestAnimationFrame);
                const board = document.getElementById("board");
                const [x, y, side] = board.dataset.view.split(" ").map((n) => n * devicePixelRatio);
                const pen = new OffscreenCanvas(side * 0.6, side * 0.6).getContext("2d");
                const [left, top] = [x + (col + 0.2) * side, y + (row + 0.2) * side];
                pen.drawImage(board.lastElementChild, -left, -top);
                return pen.getImageData(0, 0, side, side).data.some(Boolean);
            }""",
            [row, col],
        )

    async def marked(self, row, col, colour):
        """Whether the layer of marks has this colour on a cell or its edge."""
        return await self.page.evaluate(
            """async ([row, col, colour]) => {
                await new Promise(requestAnimationFrame);
                const board = document.getElementById("board");
                const [x, y, side] = board.dataset.view.split(" ").map((n) => n * devicePixelRatio);
                const pen = new OffscreenCanvas(side, side).getContext("2d");
                pen.drawImage(board.lastElementChild, -x - col * side, -y - row * side);
                const rgba = Uint8Array.from(colour);
                const pixels = new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
                return pixels.includes(new Uint32Array(rgba.buffer)[0]);
            }""",
            [row, col, [*bytes.fromhex(colour[1:]), 255]],
        )
