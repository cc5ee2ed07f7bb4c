"""Telling a title from a first row."""

import re

from cosweep.formats.errors import excerpt
from cosweep.formats.rows import CELLS, SEPARATORS, Line, split

_MAX_TITLE_CHARACTERS = 80
_PADDING = "".join(SEPARATORS) + '"'
# Word processors turn three dots into an ellipsis, which must not make a row a title.
_DROP_GRID_CHARACTERS = str.maketrans("", "", CELLS + _PADDING + "…")
_NUMBER = "([0-9]{1,7})"
_GAP = '[ \t;,"xX]+'
_SIZE_HEADER = re.compile(f"{_NUMBER}{_GAP}{_NUMBER}(?:{_GAP}{_NUMBER})?")
_NUMBER_CHARACTERS = frozenset("+-truefalsTRUEFALS")
_SAMPLE_CHARACTERS = 400
_FIRST_FIELDS = re.compile(r"(?:[\s;,]*+[^\s;,]++){1,8}")
_IN_NUMBERS = re.compile(r"(?<=[0-9.])e[+-]?(?=[0-9])|[+-](?=[0-9])|true|false", re.IGNORECASE)


def has_words(text: str) -> bool:
    """Whether `text` shows a character that no grid has."""
    foreign = foreign_characters(text)
    if not foreign or not foreign <= _NUMBER_CHARACTERS:
        return bool(foreign)
    # The first fields tell numbers from words, which bounds the work on a long line.
    sample = _FIRST_FIELDS.match(text[:_SAMPLE_CHARACTERS])
    return bool(foreign_characters(_IN_NUMBERS.sub("", sample[0] if sample else "")))


def _foreign_letters(text: str) -> set[str]:
    """The distinct letters of `text` that are no cells."""
    return {char.lower() for char in foreign_characters(text) if char.isalpha()}


def foreign_characters(text: str) -> set[str]:
    """The distinct visible characters of `text` that no grid has."""
    return {char for char in set(text.translate(_DROP_GRID_CHARACTERS)) if char.isprintable()}


def size_header(text: str) -> list[int]:
    """The two or three numbers that are all of `text`, or none."""
    match = _SIZE_HEADER.fullmatch(text.strip(_PADDING))
    return [int(number) for number in match.groups() if number] if match else []


def is_title(line: Line, separator: str, cols: int) -> bool:
    """Whether a first line is words or a size header, and too unlike a row to be a mistyped one."""
    fields = [field.strip() for field in split(line, separator)]
    filled = [field for field in fields if field]
    # Spreadsheets pad a title with empty cells to the width of the rows.
    padded = bool(separator) and not fields[-1] and all(len(field) > 1 for field in filled)
    if len(fields) == cols and not (padded and has_words(line.text)):
        wrong = sum(map(has_words, filled))
        mostly_words = wrong >= 2 and wrong * 2 >= len(filled)
        return mostly_words and len(_foreign_letters(line.text)) >= 2 and "*" not in line.text
    if has_words(line.text):
        return True
    # `1 0 1` and `1x2` are likelier short rows than sizes.
    return max(size_header(line.text), default=0) > 1 and "x" not in line.text.lower()


def title_text(text: str) -> str:
    """A title as it is reported: short, printable and without a spreadsheet's padding."""
    text = text.strip().strip("".join(SEPARATORS))
    if text.startswith('"') and text.endswith('"') and '"' not in text[1:-1].replace('""', ""):
        text = text[1:-1].replace('""', '"')
    return excerpt(" ".join(text.split(maxsplit=_MAX_TITLE_CHARACTERS)), _MAX_TITLE_CHARACTERS)
