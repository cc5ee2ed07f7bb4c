"""All that the world's log says, and what one entry changed."""

from dataclasses import dataclass, field
from typing import Literal

from cosweep.core.errors import Refusal
from cosweep.core.geometry import MAX_SIDE, Span
from cosweep.game.entries import Stored
from cosweep.world.entries import Plan
from cosweep.world.land import Land
from cosweep.world.seats import Seats

LEADERS = 10
WORLDS_KEPT = 20


class Summary(Stored):
    """A world that was cleared."""

    number: int
    side: int
    mines: int
    started_at: int
    ended_at: int
    diggers: int
    mistakes: int
    leaders: list[tuple[int, int]]  # player, points


@dataclass(slots=True)
class Effect:
    refusals: dict[int, Refusal] = field(default_factory=dict)  # by the event's index
    mistakes: list[int] = field(default_factory=list)  # the indexes of those events
    spans: list[Span] = field(default_factory=list)
    movers: dict[int, int] = field(default_factory=dict)  # the cell that each last changed
    unseated: list[int] = field(default_factory=list)
    replaced: bool = False  # the next world began


class WorldState:
    """Only `rules.apply` changes it."""

    def __init__(self, plan: Plan) -> None:
        self.seats = Seats()
        self.past: list[Summary] = []  # newest first
        self.time = 0  # of the last entry, by the clock of the server that wrote it
        self.begin(plan)

    def begin(self, plan: Plan) -> None:
        self.number = plan.number
        self.deal = plan.deal
        self.land = Land(plan.side)
        self.started_at: int | None = None
        self.ended_at: int | None = None
        self.mistakes = 0
        self.dug = False  # whether a move has changed the board
        self.seats.start_again()

    @property
    def status(self) -> Literal["preparing", "ongoing", "won"]:
        if self.started_at is None:
            return "preparing"
        return "ongoing" if self.ended_at is None else "won"

    @property
    def next_side(self) -> int:
        return min(2 * self.land.size.rows, MAX_SIDE)

    @property
    def untouched(self) -> bool:
        """Whether nobody has moved, in this world or an earlier one."""
        return self.number == 1 and not self.dug
