"""What the load test and its worker processes say to each other, one JSON line at a time.

`Join`, or `JoinWorld`, is answered by `Joined`, once every client is connected.
`Play` by a `Tick` for each step, then `Played`, once all is settled and the games stand still.
A warm-up is a `Play` of its own.
`Stop` has no answer. It ends the play early, and is harmless once that is over.
`Compare` by `Compared`, once every client has been held against the server's snapshot.
"""

from msgspec import Struct

from cosweep.loadtest.board import KnownBoard
from cosweep.loadtest.counters import Counters
from cosweep.loadtest.plan import Assignment, Plan
from cosweep.loadtest.violations import LostMove, Violation
from cosweep.protocol import Created, Snapshot


class Join(Struct, tag=True):
    servers: list[str]
    plan: Plan
    board: KnownBoard
    assignments: list[Assignment]
    games: dict[int, Created]


class JoinWorld(Struct, tag=True):
    servers: list[str]
    plan: Plan
    assignment: Assignment


class Play(Struct, tag=True):
    seconds: float


class Stop(Struct, tag=True):
    pass


class Compare(Struct, tag=True):
    finals: dict[int, Snapshot]


class Joined(Struct, tag=True):
    pass


class Tick(Struct, tag=True):
    at: float  # seconds into the run
    counters: Counters


class Played(Struct, tag=True):
    seconds: float  # until the last command was settled
    busy: float  # the share of that time that the process spent on a CPU
    unsent: int
    received: list[int] = []  # the bytes of each window on the world


class Compared(Struct, tag=True):
    rest: Counters  # whatever came after the last tick
    violations: list[Violation]
    lost: list[LostMove]


class Failed(Struct, tag=True):
    reason: str


Request = Join | JoinWorld | Play | Stop | Compare
Reply = Joined | Tick | Played | Compared | Failed
