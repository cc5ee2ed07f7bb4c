"""One reader for every board file. It goes by content, never by a file's name."""

import contextlib
import os
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cosweep.core.minefield import Minefield
from cosweep.core.sentences import sentence
from cosweep.formats.errors import BadBoardFile, excerpt
from cosweep.formats.foreign import no_board_file, refuse_known_format
from cosweep.formats.grid import read_grid
from cosweep.formats.mbf import fits_header, hex_bytes, hex_line, read_mbf, resembles_mbf
from cosweep.formats.text import decode, tidy
from cosweep.formats.title import has_words, title_text
from cosweep.formats.wrappers import unwrap

MAX_FILE_BYTES = 10 * 2**20
"""Room for the largest board as quoted CSV in UTF-16."""


@dataclass(frozen=True, slots=True)
class BoardFile:
    """A board, and the first line if it was skipped as a title: short, and safe to print.

    `warnings` has a sentence for each place where the file could be read another way.
    """

    minefield: Minefield
    title: str | None = None
    warnings: tuple[str, ...] = ()


def read_board(data: bytes | str) -> BoardFile:
    """Read a text grid, MBF or RAWVF, or raise `BadBoardFile`."""
    if len(data) > MAX_FILE_BYTES:
        raise BadBoardFile(
            sentence(
                "The file is over {most} MiB, too large for a board.", most=MAX_FILE_BYTES >> 20
            )
        )
    return _read_text(data) if isinstance(data, str) else _read_bytes(data)


def load_board(path: str | os.PathLike[str]) -> BoardFile:
    """Read the board file at `path`, or raise a `BadBoardFile` that names it."""
    name = excerpt(os.fspath(path), 200)
    try:
        with Path(path).open("rb") as file:
            return read_board(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        in_english = f"Cannot read {name}: {error.strerror}."  # No page reads files by path.
        raise BadBoardFile(in_english) from None
    except BadBoardFile as fault:
        fault.args = (f"{name}: {fault}",)
        raise


def _read_bytes(data: bytes) -> BoardFile:
    # Text has too few distinct pairs of bytes to be a sound MBF, but its length may fit by chance.
    if fits_header(data):
        with contextlib.suppress(BadBoardFile):
            return BoardFile(read_mbf(data))
    refuse_known_format(data)
    text = decode(data)
    if text is not None:
        return _read_text(text)
    if not resembles_mbf(data):
        raise no_board_file()
    try:
        return BoardFile(read_mbf(data))
    except BadBoardFile as fault:
        raise BadBoardFile(
            sentence("The file is not text, so it was read as MBF. {fault}", fault=fault.args[0])
        ) from None


def _read_text(text: str) -> BoardFile:
    text, title = unwrap(tidy(text))
    board = _read_unwrapped(text)
    return replace(board, title=title_text(title)) if title else board


def _read_unwrapped(text: str) -> BoardFile:
    if (data := hex_bytes(text)) is not None:
        return _read_pairs(text, data)
    first = text.lstrip().partition("\n")[0]
    body = text.replace(first, "", 1)
    if has_words(first) and (data := hex_bytes(body)) is not None and _has_header(data):
        return BoardFile(read_mbf(data, partial(hex_line, body)), title_text(first))
    minefield, title, warnings = read_grid(text)
    return BoardFile(minefield, title and title_text(title), tuple(warnings))


def _read_pairs(text: str, data: bytes) -> BoardFile:
    """Hex pairs are MBF if they fit its header. Otherwise they may be a grid of digits."""
    if not _has_header(data):
        with contextlib.suppress(BadBoardFile):
            minefield, title, warnings = read_grid(text)
            if title is None:
                return BoardFile(minefield, None, tuple(warnings))
    board = BoardFile(read_mbf(data, partial(hex_line, text)))
    if set(text.split()) <= {"00", "01", "10", "11"} and len(text.strip().split("\n")) == len(data):
        doubt = sentence("These lines were read as MBF. If they are rows, write them with * and .")
        return replace(board, warnings=(doubt,))
    return board


def _has_header(data: bytes) -> bool:
    """A side of 0 is likelier the row `00` of a narrow grid."""
    return fits_header(data) and all(data[:2])
