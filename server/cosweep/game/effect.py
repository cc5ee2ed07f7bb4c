"""What applying one entry did, for those who must tell others."""

from collections import defaultdict

from cosweep.core.errors import Refusal
from cosweep.core.geometry import Span
from cosweep.game.entries import Ballot


class BoardChange:
    """What an entry did to one board."""

    __slots__ = ("marked", "movers", "spans")

    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.marked: list[int] = []  # cells that were flagged, unflagged or blown up
        self.movers: set[int] = set()


class Effect:
    """Most entries are moves, so all else stays a class default until it happens."""

    roster_changed = False  # a seat, a team, the lock or the invite
    removed: int | None = None
    erased: int | None = None
    reconfigured = False  # the game's settings
    ballot: Ballot | None = None  # the crowd's move that was played
    ended = False  # the round was won or lost
    replaced = False  # the whole board is new
    fault: Exception | None = None  # what halted the round

    def __init__(self) -> None:
        self.refusals: dict[int, Refusal] = {}  # by the event's position
        self.boards: dict[int, BoardChange] = defaultdict(BoardChange)  # by team, or NO_TEAM
