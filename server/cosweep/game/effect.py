"""What applying one entry did, for those who must tell others."""

from collections import defaultdict
from functools import partial

from msgspec import Struct, field

from cosweep.core.errors import Refusal
from cosweep.core.geometry import Span
from cosweep.game.entries import Ballot


class BoardChange(Struct, gc=False):
    """What an entry did to one board."""

    spans: list[Span] = []
    marked: list[int] = []  # cells that were flagged, unflagged or blown up
    movers: set[int] = set()
    points: dict[int, int] = {}  # the new totals of those who dug


class Effect(Struct):
    boards: dict[int, BoardChange] = field(default_factory=partial(defaultdict, BoardChange))
    """By team, or `NO_TEAM`."""
    refusals: dict[int, Refusal] = {}  # by the event's position
    roster_changed: bool = False  # a seat, a team, the lock or the invite
    removed: int | None = None
    erased: int | None = None
    reconfigured: bool = False  # the game's settings
    ballot: Ballot | None = None  # the crowd's move that was played
    ended: bool = False  # the round was won or lost
    replaced: bool = False  # the whole board is new
    fault: Exception | None = None  # what halted the round
