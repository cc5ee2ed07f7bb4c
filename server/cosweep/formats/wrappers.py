"""Finding a board inside what chats, scripts, exercises and replays put around it.

A line that is no part of the board is left blank, so that errors keep their line numbers.
"""

import re
from itertools import pairwise

from cosweep.core.geometry import MAX_SIDE
from cosweep.core.sentences import sentence
from cosweep.formats.errors import BadBoardFile
from cosweep.formats.title import has_words, size_header

_MAX_LINES = 3 * MAX_SIDE
_FENCE = re.compile(r"`{3,}|^ *~{3,}", re.MULTILINE)
_FIELD = re.compile(r"(width|height|mines) *: *([0-9]{1,7})")
_COORDINATES = re.compile(r"\s*+(?:[0-9]{1,7}[ \t,;]++[0-9]{1,7}[ \t,;]*+(?:\n\s*+|\Z))++")
_NUMBERS = re.compile(r"[0-9]+")


def unwrap(text: str) -> tuple[str, str | None]:
    """The board's own lines, and the first line around them that could be its title."""
    text, above_fence = _inside_fence(text)
    # Whatever lies beyond is a replay's events, or else refused as too many lines.
    lines = text.split("\n", _MAX_LINES)
    comment = _blank_comments(lines)
    _keep_rawvf_board(lines)
    _refuse_coordinates(lines)
    _check_single_board(lines)
    return "\n".join(lines), above_fence or comment


def _inside_fence(text: str) -> tuple[str, str | None]:
    """What a Markdown code block holds."""
    before, *parts = _FENCE.split(text, maxsplit=3)
    if not parts:
        return text, None
    inside, after = parts[0], "".join(parts[1:2])
    if len(parts) > 2:
        raise _several_boards((before + inside + after).count("\n") + 1)
    outside = before + "\n" * inside.count("\n") + after
    for number, line in enumerate(outside.split("\n", _MAX_LINES), 1):
        if line.strip() and not has_words(line):
            raise BadBoardFile(
                sentence("This row is outside the ``` that holds the others."), number
            )
    language, ending, rest = inside.partition("\n")
    if ending and has_words(language):
        inside = ending + rest
    return "\n" * before.count("\n") + inside, before.strip().partition("\n")[0] or None


def _blank_comments(lines: list[str]) -> str | None:
    """Returns the first comment. `# . .` among rows like it is a mistyped row, and stays."""
    marked = {
        at: line.split()
        for at, line in enumerate(lines[:_MAX_LINES])
        if line.lstrip()[:2] in ("# ", "#")
    }
    if not marked:
        return None
    widths = {len(line.split()) for at, line in enumerate(lines[:_MAX_LINES]) if at not in marked}
    comments = [
        at
        for at, words in marked.items()
        if words[1:] and (len(words) not in widths or has_words(lines[at].replace("#", "")))
    ]
    if not comments:
        return None
    first = lines[comments[0]]
    for at in comments + [at for at, words in marked.items() if not words[1:]]:
        lines[at] = ""
    return first


def _keep_rawvf_board(lines: list[str]) -> None:
    """A RAWVF replay has `Name: value` lines, then `Board:` and the rows, then `Events:`."""
    plain = [line.strip().lower() for line in lines]
    if "board:" not in plain:
        return
    start = plain.index("board:") + 1
    stop = plain.index("events:", start) if "events:" in plain[start:] else len(plain)
    stated = {m[1]: (int(m[2]), at) for at in range(start) if (m := _FIELD.fullmatch(plain[at]))}
    if not stated:
        return
    if "board:" in plain[start:]:
        raise _several_boards(plain.index("board:", start) + 1)
    rows = [row for row in plain[start:stop] if row]
    found = {
        "width": max(map(len, rows), default=0),
        "height": len(rows),
        "mines": "".join(rows).count("*"),
    }
    for name, (value, at) in stated.items():
        if value != found[name]:
            raise BadBoardFile(
                sentence(
                    "This replay gives {field} as {stated}, but its board has {found}.",
                    field=name,
                    stated=value,
                    found=found[name],
                ),
                at + 1,
            )
    lines[:] = [""] * start + lines[start:stop]


def _refuse_coordinates(lines: list[str]) -> None:
    """Some programs write a size, a count, and then each mine's row and column on a line."""
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2 or not (numbers := size_header(filled[0])):
        return
    sides, counts, places = numbers[:2], numbers[2:], filled[1:]
    if not counts and _NUMBERS.fullmatch(count := places[0].strip(" \t,;")[:8]):
        counts, places = [int(count)], places[1:]
    is_grid = min(sides) < 2 or sorted(sides) == sorted((2, len(filled) - 1))
    if counts == [len(places)] and not is_grid and _COORDINATES.fullmatch("\n".join(places)):
        raise BadBoardFile(
            sentence(
                "The file lists the mines' coordinates, which Cosweep does not read."
                " Write a row a line: * for a mine, . for none."
            )
        )


def _check_single_board(lines: list[str]) -> None:
    """Refuse a file of several boards, and blank the `0 0` that ends an exercise's input."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if len(filled) < 3:
        return
    first, second, last = (lines[filled[place]].strip() for place in (0, 1, -1))
    if has_words(first) and not has_words(second):  # such as `Field #1:`, and later `Field #2:`
        pattern = _NUMBERS.sub("0", first)
        for at in filled[2:-1]:
            if has_words(lines[at]) and _NUMBERS.sub("0", lines[at].strip()) == pattern:
                raise _several_boards(at + 1)
        return
    size = size_header(first)
    if len(size) != 2 or first.split() != list(map(str, size)) or len(second.split()) != 1:
        return
    rest = filled[1:]
    if ended := last.split() == ["0", "0"]:
        lines[rest.pop()] = ""
    for at, below in pairwise(rest[1:]):
        is_size = len(lines[at].split()) == len(size_header(lines[at])) == 2
        if is_size and len(lines[below].split()) == 1:
            raise _several_boards(at + 1)
    if ended and sorted(size) != sorted((len(rest), len(second))):
        stated, found = f"{size[0]}×{size[1]}", f"{len(rest)}×{len(second)}"
        raise BadBoardFile(
            sentence(
                "This gives a size of {stated}, but the board is {found}.",
                stated=stated,
                found=found,
            ),
            filled[0] + 1,
        )


def _several_boards(line: int) -> BadBoardFile:
    return BadBoardFile(
        sentence("The file holds several boards, and the second starts here. Keep one."), line
    )
