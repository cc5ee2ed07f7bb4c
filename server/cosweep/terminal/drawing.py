"""Draws the screen as lines of styled text. Styles take no room, so they never shift a column."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from os import terminal_size

from cosweep.core.geometry import Cell, Size
from cosweep.core.text import printable
from cosweep.terminal.backend import PanelLine, Scene
from cosweep.terminal.coordinates import column_label, row_label
from cosweep.terminal.fitting import fit_panel, joined, width, wrap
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
_MESSAGE_LINES = 3
_SHORTEST_TITLE = 8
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
        columns = window.columns if window else sys.maxsize
        said = wrap(printable(state.message), columns, _MESSAGE_LINES)
        roster = printable(scene.roster or "", "")
        left = margin + size.cols * pitch + _PANEL_GAP
        room, beside = size, list[str]()
        if window:
            spare = window.lines - _LINES_AROUND_BOARD - max(len(said) - 2, 0)
            beside, under = _arrange(scene, roster, terminal_size((columns, spare)), left)
            room = _clip(size, spare - len(under), (columns - margin - 1) // pitch)
        else:
            under = _under(wrap(roster, columns), fit_panel(scene.panel, *_PIPED_PANEL))
        self.rows = _follow(self.rows, cursor.row, room.rows, size.rows)
        self.cols = _follow(self.cols, cursor.col, room.cols, size.cols)

        # A long message takes the gap under it, so that the board stays where it is.
        head: list[Line] = [[("", _status(scene, columns))]]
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
        below = [self._scroll_position(size, columns), *under]
        if footer := self._footer(scene):
            parts = footer.split(", ")  # the last two say how to get help and how to leave
            below.append([("faint", joined(parts, ", ", columns, range(len(parts) - 3, -1, -1)))])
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

    def _scroll_position(self, size: Size, columns: int) -> Line:
        rows, cols, parts = self.rows, self.cols, []
        if len(rows) < size.rows:
            parts.append(f"rows {row_label(rows[0])}-{row_label(rows[-1])} of {size.rows}")
        if len(cols) < size.cols:
            shown = f"{column_label(cols[0])}-{column_label(cols[-1])}"
            parts.append(f"columns {shown} of A-{column_label(size.cols - 1)}")
        text = joined([", ".join(parts), "the view follows the cursor"], "; ", columns, [1])
        return [("faint", text)] if parts else []


def _status(scene: Scene, columns: int) -> str:
    lives = "no limit" if scene.endless else scene.lives
    flags = scene.cells.count(b"F") + scene.cells.count(b"!")
    parts = (
        f"{scene.size.cols}x{scene.size.rows}",
        f"mines left {scene.mines_left}",
        f"flags {flags}/{scene.mines}",
        f"time {scene.seconds}s",
        "" if scene.lives is None else f"lives {lives}",
    )
    status = joined(parts, "  ", columns, spare=(2, 0, 3))
    room = columns - len(status) - 2
    title = wrap(printable(scene.title or "", ""), room, 1) if room >= _SHORTEST_TITLE else []
    return "  ".join([status, *title])


def _arrange(
    scene: Scene, roster: str, spare: terminal_size, left: int
) -> tuple[list[str], list[Line]]:
    """The lines beside the board and those under it. `left` is the first column that it leaves."""
    columns, height = spare
    if columns - left < _NARROWEST_PANEL:
        free = max(height - scene.size.rows, min(_FEWEST_PANEL_LINES, (height - 1) // 3) + 1)
        names = wrap(roster, columns, max(free // 2, 1), "  ")
        return [], _under(names, fit_panel(scene.panel, columns, free - len(names)))
    if width(roster) > columns:
        return fit_panel((PanelLine(roster), *scene.panel), columns - left, height), []
    names = wrap(roster, columns)
    return fit_panel(scene.panel, columns - left, height - len(names)), _under(names, [])


def _under(roster: list[str], panel: list[str]) -> list[Line]:
    return [[("faint", text)] for text in roster] + [[("", text)] for text in panel]


def _clip(size: Size, rows: int, cols: int) -> Size:
    return Size(min(max(rows, 1), size.rows), min(max(cols, 1), size.cols))


def _follow(shown: range, cursor: int, room: int, total: int) -> range:
    """The least scroll that shows the cursor with the cells around it."""
    margin = min(_SCROLL_MARGIN, (room - 1) // 2)
    start = min(max(shown.start, cursor + margin + 1 - room), cursor - margin)
    start = min(max(start, 0), total - room)
    return range(start, start + room)
