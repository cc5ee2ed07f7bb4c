"""Checks the settings that a host asks for. Each error names its field."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any, get_args

import msgspec

from cosweep.core.board import MAX_LIVES, check_lives
from cosweep.core.errors import InvalidSettings, bad_setting
from cosweep.core.geometry import Size
from cosweep.core.minefield import Minefield
from cosweep.core.placement import FirstClick, check_seed
from cosweep.core.sentences import paraphrased, sentence
from cosweep.formats import BadBoardFile, BoardFile, read_board
from cosweep.game.entries import (
    Audience,
    Configure,
    GameOptions,
    ModeSettings,
    RoundSettings,
)
from cosweep.game.opening import GamePlan, RoundPlan
from cosweep.game.presets import LEVELS, PRESETS
from cosweep.protocol.settings import (
    GAME_SETTINGS,
    MAX_RACE_CELLS,
    MAX_STUN,
    MAX_TEAMS,
    MAX_TITLE,
    MAX_VOTE_SECONDS,
    MIN_VOTE_SECONDS,
    Settings,
)
from cosweep.runtime import clock
from cosweep.runtime.names import clean_text
from cosweep.solver.limits import check_limits

_FIELDS = Settings.__struct_fields__
_SWITCHES = ("flags", "no_guess", "hints", "public", "show_boards", "daily", "knocking", "open")
_EXPECTED = {
    "difficulty": "one of " + ", ".join(PRESETS),
    "first_click": "one of " + ", ".join(get_args(FirstClick)),
    "audience": "one of " + ", ".join(get_args(Audience)),
    "logic": "null, or one of " + ", ".join(LEVELS),
    "layout": "the text of a board file",
    "title": "text, or null",
    "teams": f"2 to {MAX_TEAMS}, or 0 for no race",
    **dict.fromkeys(("rows", "cols", "mines", "lives", "seed"), "a whole number"),
    **dict.fromkeys(_SWITCHES, "true or false"),
}
_SECONDS = {"stun": (0, MAX_STUN), "vote_seconds": (MIN_VOTE_SECONDS, MAX_VOTE_SECONDS)}
_DAILY = {"no_guess": True, "stun": 5, "lives": MAX_LIVES, "hints": False}

BoardReader = Callable[[str], Awaitable[BoardFile]]


async def _read_on_thread(text: str) -> BoardFile:
    return await asyncio.to_thread(read_board, text)


async def check_settings(asked: Any, read: BoardReader = _read_on_thread) -> GamePlan:
    """`asked` is decoded JSON, of any shape."""
    settings = _read(asked)
    if settings.daily:
        settings = _daily(settings, asked)
    _check_choice_of_board(settings)
    check_lives(settings.lives)
    if settings.seed is not None:
        check_seed(settings.seed)
    layout = None
    if settings.layout is not None:
        layout = await _read_layout(settings.layout, read)
    round = _resolve(settings, layout)
    options = GameOptions(
        _title(settings) or None, settings.audience, settings.vote_seconds, settings.knocking
    )
    return GamePlan(
        RoundPlan(round, _mode(settings, round), settings.logic), options, settings.open
    )


def check_configuration(asked: dict[str, Any]) -> tuple[Configure, bool | None]:
    """The change that a `configure` asks for, and its `open`, which is stored apart."""
    settings = _read(asked)
    if others := [name for name in asked if name not in GAME_SETTINGS]:
        taken = ", ".join(GAME_SETTINGS)
        raise _ruled_out(
            others[0], f"belongs to a round: give it to new_round. configure takes {taken}."
        )
    settings.title = _title(settings)
    changes = {name: getattr(settings, name) for name in asked}
    open_table = changes.pop("open", None)
    return Configure(**changes), open_table


def _read(asked: Any) -> Settings:
    if not isinstance(asked, dict):
        raise InvalidSettings('Settings are a JSON object, such as {"difficulty": "expert"}.')
    for name in asked:
        if name not in _FIELDS:
            raise bad_setting(
                name[:40], f"{name[:40]!r} is no setting. They are {', '.join(_FIELDS)}."
            )
    try:
        settings = msgspec.convert(asked, Settings)
    except msgspec.ValidationError as error:
        raise _unexpected(re.findall(r"`\$\.(\w+)`", str(error))[-1]) from None
    in_range = {
        "stun": 0 <= settings.stun <= MAX_STUN,
        "teams": settings.teams == 0 or 2 <= settings.teams <= MAX_TEAMS,
        "vote_seconds": MIN_VOTE_SECONDS <= settings.vote_seconds <= MAX_VOTE_SECONDS,
    }
    for name, holds in in_range.items():
        if not holds:
            raise _unexpected(name)
    return settings


def _unexpected(name: str) -> InvalidSettings:
    if name not in _SECONDS:
        return bad_setting(name, f"{name} must be {_EXPECTED[name]}.")
    least, most = _SECONDS[name]
    return InvalidSettings(
        sentence(
            "{setting} must be {least} to {most} seconds.", setting=name, least=least, most=most
        )
    )


def _ruled_out(name: str, why: str) -> InvalidSettings:
    """For a mix of settings that the pages do not offer, so that only a program asks for it."""
    general = sentence("{setting} cannot go with the other settings.", setting=name)
    return InvalidSettings(paraphrased(f"{name} {why}", general))


def _title(settings: Settings) -> str:
    return clean_text(settings.title or "", MAX_TITLE)


def _daily(settings: Settings, asked: dict[str, Any]) -> Settings:
    for name in asked:
        if name not in ("daily", "difficulty", *GAME_SETTINGS):
            raise _ruled_out(name, "cannot go with daily, which is the same for everyone.")
    return msgspec.structs.replace(settings, **_DAILY)


def _mode(settings: Settings, round: RoundSettings) -> ModeSettings:
    if settings.teams and settings.layout is not None:
        raise _ruled_out("teams", "cannot go with a layout: a race draws its mines at the start.")
    if settings.teams and settings.first_click != "opening":
        raise _ruled_out("teams", "needs first_click to be opening.")
    if settings.teams * round.rows * round.cols > MAX_RACE_CELLS:
        raise InvalidSettings(
            sentence(
                "{setting} × cells may be {most:,} at most. Use fewer teams or a smaller board.",
                setting="teams",
                most=MAX_RACE_CELLS,
            )
        )
    date = clock.today() if settings.daily else None
    return ModeSettings(settings.stun, settings.teams, settings.show_boards, date)


def _check_choice_of_board(settings: Settings) -> None:
    custom = {"rows": settings.rows, "cols": settings.cols, "mines": settings.mines}
    absent = [name for name, value in custom.items() if value is None]
    choices = {
        "difficulty": settings.difficulty is not None,
        "a custom size (rows, cols, mines)": len(absent) < len(custom),
        "layout": settings.layout is not None,
    }
    if len(chosen := [name for name, given in choices.items() if given]) > 1:
        clash = f"{' and '.join(chosen)} exclude each other. Give one."
        raise InvalidSettings(paraphrased(clash, sentence("Choose just one board.")))
    if 0 < len(absent) < len(custom):
        raise _ruled_out(absent[0], "is missing: a custom board has rows, cols and mines.")
    if settings.logic and not settings.no_guess:
        raise _ruled_out("logic", "needs no_guess to be true.")
    if settings.no_guess and settings.layout is not None:
        raise _ruled_out("no_guess", "cannot go with a layout, whose mines are fixed.")
    if settings.no_guess and settings.first_click != "opening":
        raise _ruled_out("no_guess", "needs first_click to be opening.")


async def _read_layout(text: str, read: BoardReader) -> Minefield:
    try:
        return (await read(text)).minefield
    except BadBoardFile as fault:
        said = sentence("{setting}: {cause}", setting="layout", cause=fault.args[0])
        raise InvalidSettings(said) from None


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
        check_limits(size, mines, settings.logic)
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
