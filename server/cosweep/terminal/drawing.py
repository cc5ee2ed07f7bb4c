"""Draws the screen as lines of styled text. Styles take no room, so they never shift a column."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from os import terminal_size
from unicodedata import east_asian_width

from cosweep.core.geometry import Cell, Size
from cosweep.core.text import printable
from cosweep.terminal.backend import PanelLine, Scene
from cosweep.terminal.coordinates import column_label, row_label
from cosweep.terminal.session import ScreenState

Piece = tuple[str, str]
"""Style names, separated by spaces, and their text."""
Line = list[Piece]

# The status, the message, a gap, the letters; and a gap, the footer and a prompt.
_LINES_AROUND_BOARD = 7
_SCROLL_MARGIN = 2
_PANEL_GAP = 3
_NARROWEST_PANEL = 26
_FEWEST_PANEL_LINES = 4  # which a board may have to scroll for
_PIPED_PANEL = terminal_size((200, 16))
_FACES: dict[int, Piece] = {
    **{ord(count): (f"count-{count}", count) for count in "12345678"},
    ord("#"): ("", "#"),
    ord("0"): ("faint", "·"),
    ord("F"): ("flag", "F"),
    ord("X"): ("exploded", "X"),
    ord("*"): ("mine", "*"),
    ord("!"): ("wrong", "!"),
}
_UNKNOWN_FACE = ("", "?")


@dataclass(frozen=True)
class Frame:
    lines: list[Line]
    cursor: tuple[int, int]  # its line and column


class Renderer:
    """Remembers which part of a large board is in view, and scrolls only to follow the cursor."""

    def __init__(self, footer: Callable[[Scene], str], *, show_cursor: bool = True) -> None:
        self._footer = footer
        self._show_cursor = show_cursor
        self.rows = self.cols = range(0)

    def draw(self, state: ScreenState, window: terminal_size | None = None) -> Frame:
        """Fit the window, leaving a line for a prompt. Without one, draw the whole board."""
        scene, cursor, size = state.scene, state.cursor, state.scene.size
        margin = max(3, len(row_label(size.rows - 1)))
        pitch = max(3, len(column_label(size.cols - 1)) + 1)
        message = printable(state.message)
        said = _wrap(message, window.columns) if window else [message]
        roster = [[("faint", printable(scene.roster, ""))]] if scene.roster else []
        room, beside, under = size, [], _fit(scene.panel, *_PIPED_PANEL)
        left = margin + size.cols * pitch + _PANEL_GAP
        if window:
            spare = window.lines - _LINES_AROUND_BOARD - len(roster) - max(len(said) - 2, 0)
            if window.columns - left >= _NARROWEST_PANEL:
                beside, under = _fit(scene.panel, window.columns - left, spare), []
            else:
                height = max(spare - size.rows, min(_FEWEST_PANEL_LINES, spare // 3))
                under = _fit(scene.panel, window.columns, height)
            room = _clip(size, spare - len(under), (window.columns - margin - 1) // pitch)
        self.rows = _follow(self.rows, cursor.row, room.rows, size.rows)
        self.cols = _follow(self.cols, cursor.col, room.cols, size.cols)

        # A long message takes the gap under it, so that the board stays where it is.
        head: list[Line] = [[("", _status(scene))]]
        head += [[(scene.status.value, line)] for line in said]
        head += [[]] * (3 - len(head))
        letters = "".join(column_label(col).rjust(pitch) for col in self.cols)
        head.append([("faint", " " * margin + letters)])
        marks = self._marks(state)
        board = [self._row(scene, row, marks.get(row, {}), margin, pitch) for row in self.rows]
        board += [[]] * (len(beside) - len(board))
        for at, text in enumerate(beside):
            gap = left - sum(len(piece) for _, piece in board[at])
            board[at] = [*board[at], ("", " " * gap + text)]
        below: list[Line] = [self._scroll_position(size), *roster, *([("", t)] for t in under)]
        if footer := self._footer(scene):
            below.append([("faint", footer)])
        line = len(head) + cursor.row - self.rows.start
        column = margin + (cursor.col - self.cols.start + 1) * pitch - 1
        return Frame([*head, *board, *below], (line, column))

    def _marks(self, state: ScreenState) -> dict[int, dict[int, tuple[str, str]]]:
        """By row and column: a cell's extra style, and any brackets around it."""
        marks: dict[int, dict[int, tuple[str, str]]] = {}

        def mark(cell: Cell, style: str, brackets: str = "") -> None:
            styles, old = marks.setdefault(cell.row, {}).get(cell.col, ("", ""))
            marks[cell.row][cell.col] = (f"{styles} {style}", brackets or old)

        for cell in state.scene.votes:
            mark(cell, "voted", "<>" if cell == state.scene.votes[0] else "")
        for cell in state.scene.cursors:
            mark(cell, "teammate")
        if state.hint and state.hint.cell:
            for cell in state.hint.because:
                mark(cell, "proof", "()")
            mark(state.hint.cell, "hinted", "[]")
        if self._show_cursor:
            mark(state.cursor, "cursor")
        return marks

    def _row(
        self, scene: Scene, row: int, marks: dict[int, tuple[str, str]], margin: int, pitch: int
    ) -> Line:
        start = row * scene.size.cols + self.cols.start
        line: Line = [("faint", row_label(row).rjust(margin))]
        closing = ""
        for col, face in enumerate(scene.cells[start : start + len(self.cols)], self.cols.start):
            style, glyph = _FACES.get(face, _UNKNOWN_FACE)
            extra, brackets = marks.get(col, ("", ""))
            gap = closing.ljust(pitch - 2) + (brackets[:1] or " ")
            line += (("", gap), (style + extra, glyph))
            closing = brackets[1:]
        return [*line, ("", closing)]

    def _scroll_position(self, size: Size) -> Line:
        rows, cols, parts = self.rows, self.cols, []
        if len(rows) < size.rows:
            parts.append(f"rows {row_label(rows[0])}-{row_label(rows[-1])} of {size.rows}")
        if len(cols) < size.cols:
            shown = f"{column_label(cols[0])}-{column_label(cols[-1])}"
            parts.append(f"columns {shown} of A-{column_label(size.cols - 1)}")
        return [("faint", f"{', '.join(parts)}; the view follows the cursor")] if parts else []


def _status(scene: Scene) -> str:
    lives = "no limit" if scene.endless else scene.lives
    flags = scene.cells.count(b"F") + scene.cells.count(b"!")
    return (
        f"{scene.size.cols}x{scene.size.rows}  mines left {scene.mines_left}"
        f"  flags {flags}/{scene.mines}  time {scene.seconds}s"
        + ("" if scene.lives is None else f"  lives {lives}")
        + (f"  {printable(scene.title, '')}" if scene.title else "")
    )


def _fit(panel: tuple[PanelLine, ...], width: int, height: int) -> list[str]:
    """The panel's lines, wrapped. The chat keeps its latest, and at least a third of the room."""
    fixed: list[str] = []
    chat: list[str] = []
    for line in panel:
        text = printable(line.text, "")
        # Wide characters take two columns, and wrapping counts them as one.
        wide = sum(east_asian_width(char) in "WF" for char in text)
        room = width * len(text) // (len(text) + wide) if wide else width
        wrapped = textwrap.wrap(text, max(room, 3), subsequent_indent="  ")
        (chat if line.chat else fixed).extend(wrapped)
    height = max(height, 0)
    fixed = fixed[: height - min(len(chat), height // 3)]
    return fixed + chat[max(len(chat) - (height - len(fixed)), 0) :]


def _wrap(message: str, width: int) -> list[str]:
    return textwrap.wrap(message, max(width, 1), max_lines=3, placeholder="…")


def _clip(size: Size, rows: int, cols: int) -> Size:
    return Size(min(max(rows, 1), size.rows), min(max(cols, 1), size.cols))


def _follow(shown: range, cursor: int, room: int, total: int) -> range:
    """The least scroll that shows the cursor with the cells around it."""
    margin = min(_SCROLL_MARGIN, (room - 1) // 2)
    start = min(max(shown.start, cursor + margin + 1 - room), cursor - margin)
    start = min(max(start, 0), total - room)
    return range(start, start + room)
