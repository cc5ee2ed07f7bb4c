"""The journal of a game, whose checkpoint is only a shortcut: each round's opening is a start."""

from collections.abc import Callable

from cosweep.game import checkpoint, entries
from cosweep.game.apply import apply
from cosweep.game.effect import Effect
from cosweep.game.entries import Batch, Event
from cosweep.game.state import GameState
from cosweep.live import clock_lead
from cosweep.live.journal import Journal
from cosweep.runtime import clock
from cosweep.store.log import Entry, Log

CHECKPOINT_EVENTS = 20_000


class GameJournal(Journal[Batch, Effect]):
    """It tells `applied` of each entry's effect."""

    state: GameState

    def __init__(self, game: str, log: Log, applied: Callable[[Effect], None]) -> None:
        super().__init__(game, log)
        self._applied = applied
        self._unsaved = 0  # events since the last checkpoint

    async def append(self, events: list[Event]) -> Effect:
        """Store events as one entry, and apply it. See `Journal.write`."""
        if self.state.clock_lead and clock_lead.has_stun_running(self.state):
            tick = Batch(1, clock.now() + self.state.clock_lead, [])
            await self.write(entries.encode(tick), tick)
        batch = Batch(1, clock.now(), events)
        effect = await self.write(entries.encode(batch), batch)
        if effect.replaced:
            self.checkpoint_due = True  # saving is also what drops the oldest round
        return effect

    def restore(self, saved: Entry) -> bool:
        state = checkpoint.unpack(saved.position.number, saved.data)
        if state is not None:
            self.state, self._unsaved = state, 0
            clock_lead.measure(state, had_stun_running=False)
        return state is not None

    def start(self, first: Entry) -> None:
        opening = entries.decode(first.data)
        self.state = GameState.start(first.position.number, opening, len(first.data))
        self._unsaved = 0

    def apply(self, number: int, data: bytes, batch: Batch | None) -> Effect:
        batch = batch or entries.decode(data)
        state = self.state
        if state.mode.settings.stun:
            had_stun_running = clock_lead.has_stun_running(state)
            effect = apply(state, number, batch, len(data))
            clock_lead.measure(state, had_stun_running)
        else:
            effect = apply(state, number, batch, len(data))
        self._unsaved += len(batch.events)
        if self._unsaved >= CHECKPOINT_EVENTS:
            self.checkpoint_due = True
        self._applied(effect)
        return effect

    def pack(self) -> tuple[bytes, int] | None:
        state = self.state
        if state.halted:
            return None
        self._unsaved = 0
        return checkpoint.pack(state), state.past[0].first if state.past else state.first
