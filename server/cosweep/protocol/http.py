"""The bodies of HTTP replies."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from cosweep.protocol.server import RoundStatus
from cosweep.protocol.settings import ShownSettings


class Created(Struct):
    id: str
    host_key: str
    play_key: str
    host_url: str
    play_url: str
    watch_url: str


class Listing(Struct, kw_only=True):
    """A public game in the lobby."""

    id: str
    settings: ShownSettings
    round: int
    status: RoundStatus
    progress: float  # the share of safe cells that are open
    players: int  # online now
    watchers: int
    updated_at: int
    open: bool = False  # whether anyone may sit down: the table is open, and not locked
    host_online: bool = False  # so that a knock can be answered


class Lobby(Struct):
    games: list[Listing]
    next: str | None  # the `after` parameter that gives the next page


class DailyResult(Struct):
    rank: int  # from 1
    names: list[str]
    mines: int  # that were hit
    milliseconds: int


class DailyTable(Struct):
    date: str
    results: list[DailyResult]


class Problem(Struct):
    code: str
    message: str
    key: str | UnsetType = UNSET  # with `args`, what a page words the message from; not public
    args: dict[str, Any] | UnsetType = UNSET
    field: str | UnsetType = UNSET  # the setting at fault


class Failure(Struct):
    error: Problem


class Wording(Struct):
    """What a page needs to say a sentence in its reader's language."""

    key: str
    args: dict[str, Any]


class BoardFile(Struct):
    """A board file as the server read it."""

    layout: str
    rows: int
    cols: int
    mines: int
    title: str | None
    warnings: list[str]  # where the file could be read another way
    wordings: list[Wording]  # the same sentences, for a page to translate
