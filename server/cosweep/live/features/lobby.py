"""Keeps a listing in the lobby for each public game."""

import asyncio
import contextlib
from collections.abc import Collection

from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.feature import Feature
from cosweep.live.room import Room
from cosweep.protocol import Listing, describe, encode
from cosweep.runtime import clock
from cosweep.store import Store
from cosweep.store.errors import StoreError

_SECONDS_BETWEEN_LISTINGS = 1.0
_PRIVATE = "private"


async def post_listing(
    store: Store, game: str, state: GameState, online: Collection[int] = (), watchers: int = 0
) -> None:
    board = state.round.board
    # A race's progress is its leader's, which everyone may know.
    rivals = state.mode.boards.values()
    safe_left = min((rival.board.safe_left for rival in rivals), default=board.safe_left)
    listing = Listing(
        id=game,
        settings=describe.settings(state),
        round=state.opening.round,
        status=state.round.status.value,
        progress=1 - safe_left / (board.size.cells - board.mines),
        players=len(online),
        watchers=watchers,
        updated_at=clock.now(),
        open=state.open_table and not state.roster.locked,
        host_online=any(seat.host and seat.id in online for seat in state.roster.seats.values()),
    )
    # The next listing makes up for a lost one.
    with contextlib.suppress(StoreError):
        await store.lobby.put(game, encode(listing), state.number, listing.updated_at)


class LobbyListing(Feature):
    """Keeps the lobby in step with the game, at most once a second."""

    _shown: object = None  # what the listing was last made from
    _withdrawn = False
    _updating: asyncio.Task[None] | None = None
    _ever_loaded = False

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._in_order = asyncio.Lock()

    async def sync(self) -> None:
        """List or withdraw the game now. If the store fails, a later tick makes up for it."""
        room, presence = self.room, self.room.presence
        async with self._in_order:
            self._shown = self._source()
            if room.state.public:
                self._withdrawn = False
                present = presence.online, presence.watchers
                await post_listing(room.services.store, room.game, room.state, *present)
            elif not self._withdrawn:
                with contextlib.suppress(StoreError):
                    await room.services.store.lobby.withdraw(room.game)
                    self._withdrawn = True

    def follows_moves(self) -> bool:
        return self.room.state.public

    def on_reset(self) -> None:
        if self._ever_loaded:
            self._refresh()
        else:  # Merely reading a game must not move it up the lobby.
            self._ever_loaded, state = True, self.room.state
            self._shown = (state.seq, set(), 0) if state.public else _PRIVATE

    def on_change(self, effect: Effect) -> None:
        self._refresh()

    def on_presence(self) -> None:
        self._refresh()

    def on_tick(self) -> None:
        # Renews the head counts, and withdraws a game whose server died before it could.
        if self.room.loaded and (self.room.state.public or not self._withdrawn):
            self._shown = None
            self._refresh()

    def _source(self) -> object:
        state, presence = self.room.state, self.room.presence
        return (state.seq, presence.online, presence.watchers) if state.public else _PRIVATE

    def _refresh(self) -> None:
        room = self.room
        if (
            self._updating is None
            and room.loaded
            and (room.state.public or self._shown != _PRIVATE)
        ):
            self._updating = room.start(self._update())

    async def _update(self) -> None:
        while self.room.loaded and self._shown != self._source():
            await self.sync()
            await asyncio.sleep(_SECONDS_BETWEEN_LISTINGS)
        self._updating = None
