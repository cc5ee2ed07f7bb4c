"""Fitting text into a window, so that whatever is left out is seen to be."""

import re
import textwrap
from collections.abc import Sequence
from os import terminal_size
from unicodedata import east_asian_width

from cosweep.core.text import printable
from cosweep.terminal.backend import PanelLine

_SECOND_COLUMN = "\0"  # of a wide character, since textwrap counts characters
_NARROWEST = 4


def width(text: str) -> int:
    return len(_widened(text))


def wrap(text: str, columns: int, most: int | None = None, indent: str = "") -> list[str]:
    """Printable `text` in `most` lines at most, the last ending in … if some is cut."""
    wide = _widened(text)
    if len(wide) <= columns:
        return [text] if text else []
    # A break inside a wide character leaves its line one column longer than was counted.
    room = max(columns - (wide != text), _NARROWEST)
    lines = textwrap.wrap(wide, room, subsequent_indent=indent)
    if most is not None and len(lines) > most:
        rest = " ".join([lines[most - 1], lines[most].lstrip()])
        lines[most - 1 :] = [rest[: room - 1].rstrip() + "…"]
    return [line.replace(_SECOND_COLUMN, "") for line in lines]


def joined(parts: Sequence[str], gap: str, columns: int, spare: Sequence[int]) -> str:
    """One line, less as many of the parts at the `spare` places as must go, in that order."""
    kept = list(parts)
    for place in spare:
        if width(gap.join(filter(None, kept))) > columns:
            kept[place] = ""
    return gap.join(filter(None, kept))


def fit_panel(panel: Sequence[PanelLine], columns: int, height: int) -> list[str]:
    """The chat keeps its latest lines, and at least a third of the room."""

    def wrapped(text: str, most: int | None = None) -> list[str]:
        return wrap(printable(text, ""), columns, most, "  ")

    if height <= 0:
        return []
    facts = [line for line in panel if not line.chat]
    chat = [part for line in panel if line.chat for part in wrapped(line.text)]
    shown = [part for line in facts for part in wrapped(line.text)]
    if len(shown) > (room := height - min(len(chat), height // 3)):
        shown = wrapped(" | ".join(line.brief or line.text for line in facts), room)
    return shown + chat[max(len(chat) - (height - len(shown)), 0) :]


def paginate(text: str, window: terminal_size) -> list[str]:
    """Screenfuls of a text laid out for 80 columns, each with two lines to spare for a prompt."""
    lines = text.split("\n")
    if max(map(width, lines)) > window.columns:
        tight = (re.sub(" {3,}", "  ", line.strip()) for line in lines)
        lines = [part for line in tight for part in wrap(line, window.columns, None, "  ") or [""]]
    height = max(window.lines - 2, 1)
    return ["\n".join(lines[at : at + height]) for at in range(0, len(lines), height)]


def _widened(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c + _SECOND_COLUMN if east_asian_width(c) in "WF" else c for c in text)
