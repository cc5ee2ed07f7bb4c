"""What the server counts. Counts are taken once a batch, never once a command."""

import os
from importlib.metadata import version
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Info

from cosweep.core.errors import Refusal
from cosweep.protocol import Close
from cosweep.runtime.counters import Collector, Counter, Gauge, Histogram, share

SHARED_COUNTS = "COSWEEP_INTERNAL_COUNTS"
"""The variable that tells workers of the folder in which they all keep their counts."""

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

GAMES = Gauge("cosweep_games", "Running actors.")
SOCKETS = Gauge("cosweep_sockets", "Open WebSockets.")
CREATED = Counter("cosweep_games_created", "Games created.")
REFUSALS = Counter("cosweep_refusals", "Commands refused.", "code")
DROPS = Counter("cosweep_drops", "Sockets that the server closed.", "reason")
RELOADS = Counter("cosweep_reloads", "Games loaded again because their log was rewound.")
BATCH_SIZE = Histogram(
    "cosweep_batch_size", "Commands in a batch.", (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
)
COMMANDS = BATCH_SIZE.total("cosweep_commands", "Commands settled.")
APPEND_SECONDS = Histogram("cosweep_append_seconds", "Time to store an entry.", _SECONDS)
COMMAND_SECONDS = Histogram(
    "cosweep_command_seconds",
    "Time from arrival to ack, for the oldest command of each batch.",
    _SECONDS,
)
LOOP_LAG_SECONDS = Histogram("cosweep_event_loop_lag_seconds", "How late a timer fires.", _SECONDS)
ALL = [each for each in list(globals().values()) if isinstance(each, Counter | Histogram)]

DROP_REASONS = (
    *("stalled", "silent", "over_share", "too_many_connections"),
    *(code.name.lower() for code in Close),
)


def _codes(kind: type[Refusal]) -> set[str]:
    own = {kind.code} if hasattr(kind, "code") else set()
    return own.union(*map(_codes, kind.__subclasses__()))


def start() -> CollectorRegistry:
    """Begin to count, and return what a scrape reads."""
    # A series that first appears at 1 hides that event from `rate()`, so all start at 0.
    for reason in DROP_REASONS:
        DROPS.labels(reason)
    for code in sorted(_codes(Refusal)):
        REFUSALS.labels(code)
    registry = CollectorRegistry()
    if folder := os.environ.get(SHARED_COUNTS):
        share(Path(folder))
    else:
        registry.register(REGISTRY)  # the CPU and memory of the one process
    registry.register(Collector(ALL, Path(folder) if folder else None))
    build = Info("cosweep_build", "The running release.", registry=registry)
    build.info({"version": version("cosweep")})
    return registry
