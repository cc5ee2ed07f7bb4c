"""Splitting the lines of a text grid into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cosweep.core.geometry import MAX_SIDE
from cosweep.core.sentences import Sentence, sentence
from cosweep.formats.errors import BadBoardFile, excerpt

MINES = "*xXmM"
CELLS = MINES + ".0123456789"
EMPTY = " "
"""Stands for an empty cell in a row that has been read."""

# In order of precedence: spaces may pad the cells between any of the others.
SEPARATORS = {
    # Translators: These five complete "Cells are separated by {own} here, but by {usual}...".
    "\t": sentence("tabs"),
    ";": sentence("semicolons"),
    ",": sentence("commas"),
    " ": sentence("spaces"),
    "": sentence("nothing"),
}
_MAX_LINE_CHARACTERS = 32 * MAX_SIDE  # NumPy writes 25 a cell
_MAX_PADDING = 24  # empty columns beside the widest board
_DROP_CELLS = str.maketrans("", "", CELLS + EMPTY)
_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]+)?", re.IGNORECASE)
_SPACED_DECIMAL_COMMAS = re.compile(r"(?:[+-]?[0-9],[0-9][0-9eE+-]*+(?: ++|$)){2,}+")
_TRUTHS = {"true": "1", "false": "0"}

Row = tuple[int, str]
"""A line's number, and its cells."""


class Line(NamedTuple):
    number: int
    text: str


def common_separator(lines: Iterable[Line]) -> str:
    """The separator that most lines use, so that an error names the odd one out."""
    return Counter(_own_separator(line.text) for line in lines).most_common(1)[0][0]


def split(line: Line, separator: str) -> list[str]:
    """The line's fields, without their quotes."""
    text = line.text.strip(" " if separator == "\t" else None)
    if len(text) > _MAX_LINE_CHARACTERS:
        raise BadBoardFile(
            sentence("This is too long for a row of {most} cells.", most=MAX_SIDE), line.number
        )
    if separator or text[0] == text[-1] == '"':
        fields = next(csv.reader([text], delimiter=separator or ",", skipinitialspace=True))
        if separator or len(fields) > 1:
            return fields
        # A spreadsheet of one column quotes whole lines.
        text = fields[0] or EMPTY
    return list(text)


def read_row(line: Line, separator: str) -> str:
    """The row that a line spells, a character a cell."""
    fields = split(line, separator)
    row = "".join(fields)
    if "" in fields or len(row) != len(fields):
        cells = {field: _as_cell(field.strip()) for field in set(fields)}
        fields = [cells[field] for field in fields]
        row = "".join(fields)
    gaps = not separator and EMPTY in row and len(row) > 1
    if gaps or len(row) != len(fields) or row.translate(_DROP_CELLS):
        raise BadBoardFile(_fault(line.text, fields, separator), line.number)
    if line.text.count('"') % 2:
        raise BadBoardFile(sentence("A quote is never closed."), line.number)
    if len(row) > MAX_SIDE + _MAX_PADDING:
        raise too_wide(row, line.number)
    return row


def too_wide(row: str, line: int) -> BadBoardFile:
    return BadBoardFile(
        sentence("This row has {cells} cells; the most is {most}.", cells=len(row), most=MAX_SIDE),
        line,
    )


def _as_cell(field: str) -> str:
    """A digit, however a program spelled it: `1.0`, `1,00`, `1e+00` or `TRUE`."""
    if len(field) <= 1:
        return field or EMPTY
    if _NUMBER.fullmatch(field):
        value = float(field.replace(",", "."))
        # `09` is likelier a byte of a damaged MBF.
        if value in range(2 if field.isdigit() else 10):
            return str(int(value))
    return _TRUTHS.get(field.lower(), field)


def _own_separator(text: str) -> str:
    inside = text.strip()
    # Tabs around a lone cell are its empty neighbours; around a longer row they only indent it.
    if "\t" in text and len(inside.strip('"')) <= 1:
        return "\t"
    if _SPACED_DECIMAL_COMMAS.fullmatch(inside):
        return " "
    return next(separator for separator in SEPARATORS if separator in inside)


def _fault(text: str, fields: list[str], separator: str) -> Sentence:
    own = _own_separator(text)
    if own != separator and not text.translate(_DROP_CELLS).strip('"\t' + own):
        return sentence(
            "Cells are separated by {own} here, but by {usual} elsewhere."
            " Use one separator throughout.",
            own=SEPARATORS[own],
            usual=SEPARATORS[separator],
        )
    column, field = next(
        (column, field)
        for column, field in enumerate(fields, 1)
        if len(field) > 1 or field not in CELLS + (EMPTY if separator else "")
    )
    if len(field) > 1:
        return sentence(
            "Cell {cell} is “{text}”, but a cell is one character.",
            cell=column,
            text=excerpt(field, 12),
        )
    shown = field if field.isprintable() else f"U+{ord(field):04X}"
    return sentence(
        "Cell {cell} is “{text}”. A mine is *, x or m; a safe cell is . or a digit.",
        cell=column,
        text=shown,
    )
