"""The world's journal. Its log would never end, so entries are dropped once they are saved."""

from collections.abc import Callable

from cosweep.game.entries import Unreadable
from cosweep.live.journal import Journal
from cosweep.runtime import clock
from cosweep.store import Store
from cosweep.store.errors import Diverged, Missing
from cosweep.store.log import WORLD_LOG, Entry, Log, Position
from cosweep.world import entries, rules, saved
from cosweep.world.entries import Batch, Event
from cosweep.world.state import Effect, WorldState

UNSAVED_BYTES = 2**20
_ENTRY_BYTES = 64  # what the store adds to each


def batch_of(events: list[Event]) -> Batch:
    return Batch("world 1", clock.now(), events)


async def unused_world(store: Store) -> Position | None:
    """The last entry of the store's world, if it has one in which nobody has moved."""
    journal = WorldJournal(WORLD_LOG, store.log, lambda _: None)
    try:
        await journal.load()
    except (Missing, Diverged, Unreadable):
        return None
    return journal.position if journal.state.untouched else None


class WorldJournal(Journal[Batch, Effect]):
    """It tells `applied` of each entry's effect."""

    state: WorldState

    def __init__(self, id: str, log: Log, applied: Callable[[Effect], None]) -> None:
        super().__init__(id, log)
        self._applied = applied
        self._saved_at = 1  # the number of the entry that was last saved or restored
        self._unsaved_bytes = 0

    @property
    def position(self) -> Position:
        return self._position

    async def append(self, events: list[Event]) -> Effect:
        """Store events as one entry, and apply it. See `Journal.write`."""
        batch = batch_of(events)
        return await self.write(entries.encode(batch), batch)

    def restore(self, checkpoint: Entry) -> bool:
        self.state = saved.unpack(checkpoint.data)
        self._saved_at, self._unsaved_bytes = checkpoint.position.number, 0
        return True

    def start(self, first: Entry) -> None:
        self.state = rules.start(entries.decode(first.data))
        self._saved_at, self._unsaved_bytes = first.position.number, 0

    def apply(self, number: int, data: bytes, batch: Batch | None) -> Effect:
        effect = rules.apply(self.state, batch or entries.decode(data))
        self._unsaved_bytes += len(data) + _ENTRY_BYTES
        if self._unsaved_bytes >= UNSAVED_BYTES:
            self.checkpoint_due = True
        self._applied(effect)
        return effect

    def pack(self) -> tuple[bytes, int]:
        # The entries since the save before this one stay. Without them, every other process that
        # is a moment behind would have to load the world again.
        keep_from, self._saved_at = self._saved_at, self._position.number
        self._unsaved_bytes = 0
        return saved.pack(self.state), keep_from
