"""A game as one process holds it: its journal, its connections and its features."""

import logging
from collections.abc import Iterable
from typing import TypeVar, cast

from cosweep.core.errors import RateLimited
from cosweep.game.effect import Effect
from cosweep.game.entries import Event
from cosweep.game.state import GameState
from cosweep.live.fanout.broadcaster import Broadcaster
from cosweep.live.fanout.connection import Connection
from cosweep.live.feature import Feature
from cosweep.live.game_journal import GameJournal
from cosweep.live.kind import BaseRoom, Submit
from cosweep.live.load_turn import LoadTurn
from cosweep.live.mine_layer import MineLayer
from cosweep.live.presence import Presence
from cosweep.live.shares import Shares
from cosweep.runtime import costs
from cosweep.runtime.services import Services

F = TypeVar("F", bound=Feature)

log = logging.getLogger(__name__)


class Room(BaseRoom):
    journal: GameJournal
    state: GameState
    """The journal's, once the room has been loaded."""

    def __init__(
        self, game: str, services: Services, features: Iterable[type[Feature]], submit: Submit
    ) -> None:
        super().__init__(game, services, submit)
        self.game = game
        self.journal = GameJournal(game, services.store.log, self._applied)
        self.broadcaster = Broadcaster()
        self._load_turn = LoadTurn(self)
        self.shares = Shares(self)
        self.presence = Presence(self)
        self.mine_layer = MineLayer(self)
        parts = self.shares, self.presence, self.mine_layer, *(kind(self) for kind in features)
        self._features = {type(part): part for part in parts}
        self._move_followers: tuple[Feature, ...] = ()

    def feature(self, kind: type[F]) -> F:
        return cast(F, self._features[kind])

    def asked_for_by(self, address: str) -> None:
        self._load_turn.ask(address)

    async def load(self, *, again: bool) -> None:
        """The first load is at the cost of an address that asked for the game. Raises `Full`."""
        self.loaded, address = False, None
        if again:
            await self.journal.load()
        else:
            async with self._load_turn.taken() as address:
                await self.journal.load()
                # Only the load tells a game's size, so it is the address's next one that waits.
                self.services.quotas.work.charge(address, costs.load(self.journal.state))
        self.state = self.journal.state
        self.services.capacity.claim(self.game, self.state.cells, address)
        self.loaded = True
        self._reset()

    async def record(self, event: Event) -> None:
        """Store and apply one event, and raise its refusal if it has one. For handlers only."""
        effect = await self.journal.append([event])
        if effect.refusals:
            raise effect.refusals[0]

    def full_log(self, leeway: int = 1) -> RateLimited | None:
        """With some `leeway`, people can still come and go after the moves have stopped."""
        if self.state.log_bytes < self.limits.round_log_bytes * leeway:
            return None
        return RateLimited("This round has too many moves to store. The host can start another.")

    def everyone(self) -> list[Connection]:
        return self.broadcaster.everyone()

    def drained(self, connection: Connection) -> None:
        self.broadcaster.sweep()

    def join(self, connection: Connection) -> None:
        self.broadcaster.add(connection)
        for feature in self._features.values():
            feature.on_join(connection)

    def leave(self, connection: Connection) -> None:
        self.broadcaster.remove(connection)
        for feature in self._features.values():
            feature.on_leave(connection)

    def deliver_note(self, topic: str, note: bytes) -> None:
        for feature in self._features.values():
            if feature.topic == topic:
                feature.on_note(note)

    def presence_changed(self) -> None:
        for feature in self._features.values():
            feature.on_presence()

    def tick(self) -> None:
        for feature in self._features.values():
            feature.on_tick()

    def close(self) -> None:
        super().close()
        for feature in self._features.values():
            feature.close()
        self.services.capacity.release(self.game)

    def _applied(self, effect: Effect) -> None:
        if effect.fault is not None:
            log.error("Game %s: a round was halted.", self.label, exc_info=effect.fault)
        if not self.loaded:
            return
        if effect.replaced:
            self.services.capacity.resize(self.game, self.state.cells)
            self._reset()
            return
        self.broadcaster.record(effect)
        only_moves = not (effect.roster_changed or effect.ended)
        for feature in self._move_followers if only_moves else self._features.values():
            feature.on_change(effect)
        if not only_moves:
            self._find_move_followers()

    def _reset(self) -> None:
        self.broadcaster.start_over(self.state)
        for feature in self._features.values():
            feature.on_reset()
        self._find_move_followers()

    def _find_move_followers(self) -> None:
        features = self._features.values()
        self._move_followers = tuple(each for each in features if each.follows_moves())
