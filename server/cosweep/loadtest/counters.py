"""What the clients count, over one step of the timeline or over a whole run."""

from msgspec import Struct, field

from cosweep.loadtest.histogram import Histogram


class Counters(Struct):
    reveals: int = 0  # accepted, whether useful or harmless
    flags: int = 0
    chords: int = 0
    new_rounds: int = 0
    cursors: int = 0  # sent; nothing answers them
    disconnections: int = 0
    errors: dict[str, int] = field(default_factory=dict)
    to_ack: Histogram = field(default_factory=Histogram)
    to_watchers: Histogram = field(default_factory=Histogram)
    lateness: Histogram = field(default_factory=Histogram)  # by the generator's own fault
    offline: Histogram = field(default_factory=Histogram)  # from a close to the next snapshot

    @property
    def accepted(self) -> int:
        return self.reveals + self.flags + self.chords + self.new_rounds

    @property
    def refused(self) -> int:
        return sum(self.errors.values())

    def count_error(self, code: str, times: int = 1) -> None:
        self.errors[code] = self.errors.get(code, 0) + times

    def merge(self, other: "Counters") -> None:
        self.reveals += other.reveals
        self.flags += other.flags
        self.chords += other.chords
        self.new_rounds += other.new_rounds
        self.cursors += other.cursors
        self.disconnections += other.disconnections
        for code, times in other.errors.items():
            self.count_error(code, times)
        self.to_ack.merge(other.to_ack)
        self.to_watchers.merge(other.to_watchers)
        self.lateness.merge(other.lateness)
        self.offline.merge(other.offline)


class Recorder:
    """The counters that one process's clients are adding to now."""

    def __init__(self) -> None:
        self.counters = Counters()

    def read(self) -> Counters:
        """Everything since the last reading."""
        counters, self.counters = self.counters, Counters()
        return counters
