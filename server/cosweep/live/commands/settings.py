"""Checks the settings that a host asks for. Each error names its field."""

import asyncio
import re
from typing import Any, get_args

import msgspec

from cosweep.core.board import check_lives
from cosweep.core.errors import InvalidSettings
from cosweep.core.geometry import Size
from cosweep.core.minefield import Minefield
from cosweep.core.placement import FirstClick, check_seed
from cosweep.formats import BadBoardFile, read_board
from cosweep.game.entries import RoundSettings
from cosweep.game.presets import PRESETS
from cosweep.protocol import Settings
from cosweep.solver.noguess import check_limits

_FIELDS = Settings.__struct_fields__
_EXPECTED = {
    "difficulty": "one of " + ", ".join(PRESETS),
    "first_click": "one of " + ", ".join(get_args(FirstClick)),
    "layout": "the text of a board file",
    **dict.fromkeys(("rows", "cols", "mines", "lives", "seed"), "a whole number"),
    **dict.fromkeys(("flags", "no_guess", "hints", "public"), "true or false"),
}


async def check_settings(asked: Any) -> RoundSettings:
    """`asked` is decoded JSON, of any shape."""
    settings = _read(asked)
    _check_choice_of_board(settings)
    check_lives(settings.lives)
    if settings.seed is not None:
        check_seed(settings.seed)
    layout = None
    if settings.layout is not None:
        layout = await asyncio.to_thread(_read_layout, settings.layout)
    return _resolve(settings, layout)


def _read(asked: Any) -> Settings:
    if not isinstance(asked, dict):
        raise InvalidSettings('Settings are a JSON object, such as {"difficulty": "expert"}.')
    for name in asked:
        if name not in _FIELDS:
            raise InvalidSettings(f"{name[:40]!r} is no setting. They are {', '.join(_FIELDS)}.")
    try:
        return msgspec.convert(asked, Settings)
    except msgspec.ValidationError as error:
        name = re.findall(r"`\$\.(\w+)`", str(error))[-1]
        raise InvalidSettings(f"{name} must be {_EXPECTED[name]}.") from None


def _check_choice_of_board(settings: Settings) -> None:
    custom = {"rows": settings.rows, "cols": settings.cols, "mines": settings.mines}
    absent = [name for name, value in custom.items() if value is None]
    choices = {
        "difficulty": settings.difficulty is not None,
        "a custom size (rows, cols, mines)": len(absent) < len(custom),
        "layout": settings.layout is not None,
    }
    if len(chosen := [name for name, given in choices.items() if given]) > 1:
        raise InvalidSettings(f"{' and '.join(chosen)} exclude each other. Give one.")
    if 0 < len(absent) < len(custom):
        raise InvalidSettings(f"{absent[0]} is missing: a custom board has rows, cols and mines.")
    if settings.no_guess and settings.layout is not None:
        raise InvalidSettings("no_guess cannot go with a layout, whose mines are fixed.")
    if settings.no_guess and settings.first_click != "opening":
        raise InvalidSettings("no_guess needs first_click to be opening.")


def _read_layout(text: str) -> Minefield:
    try:
        return read_board(text).minefield
    except BadBoardFile as fault:
        raise InvalidSettings(f"layout: {fault}") from None


def _resolve(settings: Settings, layout: Minefield | None) -> RoundSettings:
    difficulty = None
    if layout is not None:
        size, mines = layout.size, layout.mines
    elif settings.rows is not None and settings.cols is not None and settings.mines is not None:
        size, mines = Size(settings.rows, settings.cols), settings.mines
        size.check_mines(mines)
    else:
        difficulty = settings.difficulty or "beginner"
        preset = PRESETS[difficulty]
        size, mines = Size(preset.rows, preset.cols), preset.mines
    if settings.no_guess:
        check_limits(size, mines)
    return RoundSettings(
        difficulty=difficulty,
        rows=size.rows,
        cols=size.cols,
        mines=mines,
        first_click=settings.first_click,
        lives=settings.lives,
        flags=settings.flags,
        no_guess=settings.no_guess,
        hints=settings.hints,
        public=settings.public,
        seed=settings.seed,
        layout=layout.pack() if layout else None,
    )
