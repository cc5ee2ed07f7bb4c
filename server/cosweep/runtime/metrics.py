"""What the server counts. Counts are taken once a batch, never once a command."""

from bisect import bisect_left

import prometheus_client
from prometheus_client import Counter, Gauge

from cosweep.core.errors import Refusal
from cosweep.protocol import Close

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Histogram(prometheus_client.Histogram):
    """Finds its bucket by bisection. Each batch is observed three times, so the scan showed."""

    def observe(self, amount: float, exemplar: object = None) -> None:
        self._sum.inc(amount)
        self._buckets[bisect_left(self._upper_bounds, amount)].inc(1)


GAMES = Gauge("cosweep_games", "Running actors.", multiprocess_mode="livesum")
SOCKETS = Gauge("cosweep_sockets", "Open WebSockets.", multiprocess_mode="livesum")
CREATED = Counter("cosweep_games_created", "Games created.")
COMMANDS = Counter("cosweep_commands", "Commands settled.")
REFUSALS = Counter("cosweep_refusals", "Commands refused.", ["code"])
DROPS = Counter("cosweep_drops", "Sockets that the server closed.", ["reason"])
RELOADS = Counter("cosweep_reloads", "Games loaded again because their log was rewound.")
BATCH_SIZE = Histogram(
    "cosweep_batch_size", "Commands in a batch.", buckets=(1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
)
APPEND_SECONDS = Histogram("cosweep_append_seconds", "Time to store an entry.", buckets=_SECONDS)
COMMAND_SECONDS = Histogram(
    "cosweep_command_seconds",
    "Time from arrival to ack, for the oldest command of each batch.",
    buckets=_SECONDS,
)
LOOP_LAG_SECONDS = Histogram(
    "cosweep_event_loop_lag_seconds", "How late a timer fires.", buckets=_SECONDS
)

DROP_REASONS = (
    *("stalled", "silent", "over_share", "too_many_connections"),
    *(code.name.lower() for code in Close),
)


def _codes(kind: type[Refusal]) -> set[str]:
    own = {kind.code} if hasattr(kind, "code") else set()
    return own.union(*map(_codes, kind.__subclasses__()))


def start_series() -> None:
    """A series that first appears at 1 hides that event from `rate()`, so all start at 0."""
    for reason in DROP_REASONS:
        DROPS.labels(reason)
    for code in _codes(Refusal):
        REFUSALS.labels(code)


def count_batch(commands: int, seconds: float) -> None:
    COMMANDS.inc(commands)
    BATCH_SIZE.observe(commands)
    COMMAND_SECONDS.observe(seconds)
