"""What a player can ask for, and the typed words that ask for it."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from cosweep.core.geometry import Cell, Size
from cosweep.game.presets import PRESETS, Difficulty
from cosweep.protocol.client import Emoji
from cosweep.terminal.coordinates import BadInput, parse_cell, quote

Verb = Literal["reveal", "flag", "chord"]


@dataclass(frozen=True)
class Move:
    verb: Verb
    cell: Cell | None = None  # None is the cell under the cursor


@dataclass(frozen=True)
class Go:
    cell: Cell


@dataclass(frozen=True)
class Step:
    rows: int
    cols: int


@dataclass(frozen=True)
class NewBoard:
    difficulty: Difficulty | None = None  # None keeps the settings


@dataclass(frozen=True)
class AskHint:
    pass


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class React:
    emoji: Emoji


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Finish:
    pass


@dataclass(frozen=True)
class ChangeTeam:
    team: int | Literal["next"] | None  # None sits out


@dataclass(frozen=True)
class Knock:
    name: str


@dataclass(frozen=True)
class Answer:
    """To a knock."""

    admit: bool
    name: str


@dataclass(frozen=True)
class Publish:
    pass


@dataclass(frozen=True)
class Help:
    pass


@dataclass(frozen=True)
class Quit:
    pass


LiveCommand = Say | React | Start | Finish | ChangeTeam | Knock | Answer | Publish
"""A command that only a live game knows."""
GameCommand = Move | Go | Step | NewBoard | AskHint | LiveCommand
"""A command for the game. The other two are for the screen around it."""
Command = GameCommand | Help | Quit

DIFFICULTY_KEYS = {str(number): name for number, name in enumerate(PRESETS, 1)}
_EMOJI: tuple[Emoji, ...] = get_args(Emoji)
REACTIONS_ADVICE = f"React with {', '.join(_EMOJI[:-1])} or {_EMOJI[-1]}. One letter is enough."
_DIFFICULTIES = DIFFICULTY_KEYS | {name: name for name in PRESETS}
_MOVES: dict[str, Verb] = {
    **dict.fromkeys(("reveal", "r", "open"), "reveal"),
    **dict.fromkeys(("flag", "f", "mark"), "flag"),
    **dict.fromkeys(("chord", "c"), "chord"),
}
_LONE_WORDS: dict[str, Command] = {
    "new": NewBoard(),
    "start": Start(),
    "finish": Finish(),
    "publish": Publish(),
    **dict.fromkeys(("hint", "h"), AskHint()),
    **dict.fromkeys(("help", "?"), Help()),
    **dict.fromkeys(("quit", "q", "exit"), Quit()),
}
_STARTS_LIKE_A_ROW = re.compile(r"[+-]?[0-9]")
_ROW_FIRST = re.compile(r"(?P<row>[0-9]+)(?P<col>[a-z]+)")
_COLUMN_FIRST = re.compile(r"(?P<col>[a-z]{1,3})(?P<row>[0-9]+)")
_ARROW = re.compile(r"\x1b[\[O][A-D]")


def parse(line: str, size: Size) -> Command | None:
    """The command on a line, or None if it is blank. Raises `BadInput`."""
    if _ARROW.search(line):
        raise BadInput("The arrow keys work when the game is started with --keys.")
    words = line.lower().replace(",", " ").split()
    if not words:
        return None
    first, *rest = words
    if command := _parse_live(first, "".join(line.split(maxsplit=1)[1:]).strip()):
        return command
    if first in _MOVES:
        return Move(_MOVES[first], _cell(rest, size, f"{first} "))
    if first in ("go", "goto"):
        return Go(_cell(rest, size, f"{first} "))
    if first == "difficulty":
        return NewBoard(parse_difficulty(" ".join(rest)))
    if first in _LONE_WORDS:
        if rest:
            raise BadInput(f"{first} takes nothing after it.")
        return _LONE_WORDS[first]
    if _STARTS_LIKE_A_ROW.match(first) or (not rest and _COLUMN_FIRST.fullmatch(first)):
        return Move("reveal", _cell(words, size, ""))
    raise BadInput(f"Unknown command {quote(first)}. Type a cell as in 3 D, or ? for help.")


def parse_difficulty(text: str) -> Difficulty:
    if found := _DIFFICULTIES.get(text.strip().lower()):
        return found
    fault = f"Unknown difficulty {quote(text)}" if text else "Name a difficulty"
    raise BadInput(f"{fault}: choose beginner, intermediate or expert, or 1, 2 or 3.")


def _parse_live(word: str, text: str) -> LiveCommand | None:
    """The commands that take the rest of the line, as it was typed."""
    match word:
        case "say" if not text:
            raise BadInput("Give the words to say, as in say hello.")
        case "say":
            return Say(text)
        case "react":
            return React(_emoji(text.lower()))
        case "team":
            return ChangeTeam(_team(text.lower()))
        case "knock":
            return Knock(text)
        case "admit" | "decline":
            return Answer(word == "admit", text)
    return None


def _emoji(text: str) -> Emoji:
    """Its first letters are enough."""
    if text and (found := next((name for name in _EMOJI if name.startswith(text)), None)):
        return found
    raise BadInput(REACTIONS_ADVICE)


def _team(text: str) -> int | Literal["next"] | None:
    if re.fullmatch("[0-9]{1,2}", text):
        return int(text)
    if text not in ("", "none"):
        raise BadInput("Give a team's number, as in team 2, or team none to sit out.")
    return None if text else "next"


def _cell(words: list[str], size: Size, verb: str) -> Cell:
    text = " ".join(words)
    if joined := _ROW_FIRST.fullmatch(text) or _COLUMN_FIRST.fullmatch(text):
        return parse_cell(joined["row"], joined["col"], size)
    if len(words) != 2:
        raise BadInput(f"Give one row and one column, as in {verb}3 4 or {verb}3 D.")
    return parse_cell(words[0], words[1], size)
