"""Styles as escape codes. The terminal's own sixteen colours suit its theme, light or dark."""

import os
import sys
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache

from cosweep.terminal.drawing import Line


class ColourMode(Enum):
    PLAIN = auto()  # no escape codes at all
    MONO = auto()  # a full screen needs a cursor, even without colour
    COLOUR = auto()


_MONO = {"cursor": "7", "teammate": "4", "proof": "1", "hinted": "1", "voted": "1;4"}
_COLOUR = {
    "count-1": "94",
    "count-2": "32",
    "count-3": "91",
    "count-4": "35",
    "count-5": "33",
    "count-6": "36",
    "count-7": "95",
    "count-8": "1",
    "faint": "2",
    "flag": "1;33",
    "mine": "1;31",
    "wrong": "1;35",
    "exploded": "1;97;41",
    "won": "1;32",
    "lost": "1;31",
    "teammate": "22;30;46",
    "voted": "22;97;45",
    "proof": "22;30;43",
    "hinted": "22;30;42",
    "cursor": "7",
}
_CODES = {ColourMode.PLAIN: {}, ColourMode.MONO: _MONO, ColourMode.COLOUR: _COLOUR}


def on_a_screen() -> bool:
    """Whether output goes to a terminal that understands escape codes."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def wants_colour() -> bool:
    return on_a_screen() and not os.environ.get("NO_COLOR")


def paint(lines: Iterable[Line], colours: ColourMode) -> str:
    return "\n".join("".join([_paint(*piece, colours) for piece in line]) for line in lines)


def _paint(styles: str, text: str, colours: ColourMode) -> str:
    codes = styles and _codes(styles, colours)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


@cache
def _codes(styles: str, colours: ColourMode) -> str:
    known = _CODES[colours]
    return ";".join(known[style] for style in styles.split() if style in known)
