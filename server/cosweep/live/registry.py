"""This process's actors: one for each room that someone here is in."""

from typing import Any, NamedTuple

from cosweep.core.errors import NotFound
from cosweep.game import entries
from cosweep.game.opening import GamePlan, first_opening
from cosweep.game.roster import digest
from cosweep.game.state import GameState
from cosweep.live.actor import Actor
from cosweep.live.features.lobby import post_listing
from cosweep.live.game_kind import GAME
from cosweep.live.kind import R, RoomKind
from cosweep.live.room import Room
from cosweep.runtime import clock, costs, ids, metrics
from cosweep.runtime.capacity import Capacity
from cosweep.runtime.limits import Limits
from cosweep.runtime.quotas import Quotas
from cosweep.runtime.services import Services
from cosweep.runtime.solver_pool import SolverPool
from cosweep.store import Store
from cosweep.store.errors import OutOfSpace
from cosweep.store.retry import with_retry


class NewGame(NamedTuple):
    id: str
    host_key: str
    play_key: str


class Registry:
    def __init__(self, store: Store, limits: Limits) -> None:
        capacity = Capacity(limits, self._evict)
        self.services = Services(store, limits, SolverPool(limits), capacity, Quotas(limits))
        self._actors: dict[str, Actor[Any]] = {}

    async def create(self, plan: GamePlan, address: str = "") -> NewGame:
        services, settings = self.services, plan.round.settings
        game = NewGame(ids.new_game_id(), ids.new_secret(), ids.new_secret())
        services.capacity.check(game.id, plan.round.cells, address)
        roster = entries.Roster(digest(game.host_key), game.play_key)
        keep = services.limits.rounds_kept
        opening = first_opening(ids.new_deal(), plan, roster, keep)
        data = entries.encode(entries.Batch(1, clock.now(), [opening]))
        # The opening is stored again in the first checkpoint.
        services.quotas.store(address, costs.STORED_GAME + 2 * len(data))
        await with_retry(lambda: services.store.log.create(game.id, "created", data))
        metrics.CREATED.inc()
        if settings.public:
            await post_listing(services.store, game.id, GameState(1, opening))
        if settings.no_guess:
            services.solver.warm_up()
        return game

    def actor(self, kind: RoomKind[R], id: str, address: str = "") -> Actor[R]:
        """Whether the room exists shows later, when its actor has read the store."""
        if not kind.ids.fullmatch(id):
            raise NotFound(kind.not_found)
        if id not in self._actors:
            self._actors[id] = Actor(kind, id, self.services, lambda: self._forget(id))
            metrics.GAMES.inc()
        self._actors[id].room.asked_for_by(address)
        return self._actors[id]

    async def read(self, kind: RoomKind[R], id: str, address: str = "") -> R:
        """The room as the store has it now."""
        try:
            return await self.actor(kind, id, address).read_state()
        except OutOfSpace:  # someone else's move stopped that actor, and reading needs no space
            return await self.actor(kind, id, address).read_state()

    async def room(self, game: str, address: str = "") -> Room:
        return await self.read(GAME, game, address)

    def snapshot_cost(self, game: str) -> float:
        """Nothing for a game that is not in memory, since loading it is charged instead."""
        actor = self._actors.get(game) if GAME.ids.fullmatch(game) else None
        return costs.snapshot(actor.room.state) if actor and actor.room.loaded else 0

    def close(self) -> None:
        for actor in list(self._actors.values()):
            actor.stop()
        self.services.solver.close()

    def _forget(self, game: str) -> None:
        del self._actors[game]
        metrics.GAMES.dec()

    def _evict(self, game: str) -> bool:
        actor = self._actors[game]
        if idle := actor.idle:
            actor.stop()
        return idle
