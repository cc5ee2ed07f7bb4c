"""A window on the world, kept up to date from the server's messages. No I/O."""

from typing import NamedTuple

from cosweep.client.errors import Garbled
from cosweep.core.errors import OutOfBounds
from cosweep.protocol.world import (
    MAX_WINDOW_SIDE,
    Look,
    Me,
    Nearby,
    Tile,
    World,
    WorldDiff,
    WorldMessage,
)

NOT_ARRIVED = b"?"


class Window(NamedTuple):
    row: int
    col: int
    rows: int
    cols: int

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row - self.row < self.rows and 0 <= col - self.col < self.cols


class WorldMirror:
    """The cells of `window`, and what the server last said of the rest. Only messages change it.

    `cells` has a byte for each cell of the window, row by row: the protocol's character, or `?`
    until that cell has arrived. `owners` gives the player behind each `F` and `X`, by (row, col).
    """

    window: Window
    cells: bytearray
    owners: dict[tuple[int, int], int]

    def __init__(self, world: World) -> None:
        self.world = world
        self.me: Me | None = None
        self.nearby = Nearby(cursors=[], pings=[])
        self.asked = Look(0, 0, 0, 0)
        """The window as it was asked for. `window` is that, cut to the board."""
        self.forget()

    def __getitem__(self, cell: tuple[int, int]) -> str:
        """The character at a (row, col) of the whole board."""
        (row, col), window = cell, self.window
        if not window.holds(row, col):
            raise OutOfBounds(f"The cell {row, col} is outside the window. Look there first.")
        return chr(self.cells[(row - window.row) * window.cols + col - window.col])

    @property
    def complete(self) -> bool:
        """Whether every cell of the window has arrived."""
        return NOT_ARRIVED not in self.cells

    def rows(self) -> list[str]:
        text, cols = self.cells.decode(), self.window.cols
        return [text[row * cols : (row + 1) * cols] for row in range(self.window.rows)]

    def look(self, asked: Look) -> None:
        """Move the window. The server does not send again what it still covers."""
        before, rows, owners = self.window, self.rows(), self.owners
        self.asked = asked
        self.forget()
        for row, text in enumerate(rows, before.row):
            self._write(row, before.col, text)
        self.owners = {cell: who for cell, who in owners.items() if self.window.holds(*cell)}

    def forget(self) -> None:
        """Empty the window, which the server is about to send whole."""
        asked, world = self.asked, self.world
        row, col = max(asked.row, 0), max(asked.col, 0)
        bottom = min(asked.row + min(asked.rows, MAX_WINDOW_SIDE), world.rows)
        right = min(asked.col + min(asked.cols, MAX_WINDOW_SIDE), world.cols)
        self.window = Window(row, col, max(bottom - row, 0), max(right - col, 0))
        self.cells = bytearray(NOT_ARRIVED * (self.window.rows * self.window.cols))
        self.owners = {}

    def apply(self, message: WorldMessage) -> None:
        if isinstance(message, WorldDiff):
            self._check_deal(message.deal)
            width, (top, left, rows, cols) = self.world.cols, self.window
            for start, text in message.cells:
                row, col = divmod(start, width)
                if len(text) == 1:  # as most are
                    if 0 <= row - top < rows and 0 <= col - left < cols:
                        self.cells[(row - top) * cols + col - left] = ord(text) & 0x7F
                    continue
                while len(text) > width - col:  # a run may go on in the next row
                    self._write(row, col, text[: width - col])
                    row, col, text = row + 1, 0, text[width - col :]
                self._write(row, col, text)
            self._own(message.new_owners)
        elif isinstance(message, Tile):
            self._replace(message)
        elif isinstance(message, World):
            deal, self.world = self.world.deal, message
            if message.deal != deal:
                self.forget()
        elif isinstance(message, Me):
            self.me = message
        elif isinstance(message, Nearby):
            self.nearby = message

    def _replace(self, tile: Tile) -> None:
        self._check_deal(tile.deal)
        if len(tile.board) != tile.rows * tile.cols:
            raise Garbled("The server sent a tile that does not fit its own size.")
        for row in range(tile.rows):
            text = tile.board[row * tile.cols : (row + 1) * tile.cols]
            self._write(tile.row + row, tile.col, text)
        area = Window(tile.row, tile.col, tile.rows, tile.cols)
        self.owners = {cell: who for cell, who in self.owners.items() if not area.holds(*cell)}
        self._own(tile.owners)

    def _write(self, row: int, col: int, text: str) -> None:
        top, left, rows, cols = self.window
        first, last = max(col, left), min(col + len(text), left + cols)
        if top <= row < top + rows and first < last:
            at = (row - top) * cols - left
            part = text[first - col : last - col].encode("ascii", "replace")
            self.cells[at + first : at + last] = part

    def _own(self, owners: list[tuple[int, int]]) -> None:
        for index, player in owners:
            if self.window.holds(*(cell := divmod(index, self.world.cols))):
                self.owners[cell] = player

    def _check_deal(self, deal: str) -> None:
        if deal != self.world.deal:
            raise Garbled("The server sent cells of another world.")
