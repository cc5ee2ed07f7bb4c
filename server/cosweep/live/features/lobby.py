"""The list of public games: a listing for each, kept fresh by its actors."""

import asyncio
import contextlib

import msgspec

from cosweep.game.effect import Effect
from cosweep.game.state import GameState
from cosweep.live.fanout.feeds import feed_for
from cosweep.live.feature import Feature
from cosweep.live.features.presence import Presence
from cosweep.protocol import Listing, Lobby, describe, encode
from cosweep.runtime import clock
from cosweep.store import Store
from cosweep.store.errors import StoreError

PAGE = 50
_SECONDS_BETWEEN_LISTINGS = 1.0
# Actors renew a listing more often than this while anyone is there, so an older one counts nobody.
_HEAD_COUNT_MILLISECONDS = 15_000


async def post_listing(
    store: Store, game: str, state: GameState, players: int = 0, watchers: int = 0
) -> None:
    board = state.round_of(feed_for(state)).board
    # A race's progress is its leader's, which everyone may know.
    rivals = state.race.boards.values() if state.race else ()
    safe_left = min((rival.board.safe_left for rival in rivals), default=board.safe_left)
    listing = Listing(
        id=game,
        settings=describe.settings(state),
        round=state.opening.round,
        status=state.round.status.value,
        progress=1 - safe_left / (board.size.cells - board.mines),
        players=players,
        watchers=watchers,
        updated_at=clock.now(),
    )
    # The next listing makes up for a lost one.
    with contextlib.suppress(StoreError):
        await store.lobby.put(game, encode(listing), listing.updated_at)


async def read_lobby(store: Store, offset: int) -> Lobby:
    listings = await store.lobby.page(offset, PAGE + 1)
    games = [msgspec.json.decode(listing, type=Listing) for listing in listings[:PAGE]]
    for game in games:
        if clock.now() - game.updated_at > _HEAD_COUNT_MILLISECONDS:
            game.players = game.watchers = 0
    return Lobby(games, str(offset + PAGE) if len(listings) > PAGE else None)


class LobbyPublisher(Feature):
    """Posts a public game's listing whenever it would differ, once a second at most."""

    _shown: object = None
    _posting: asyncio.Task[None] | None = None
    _ever_loaded = False

    def on_reset(self) -> None:
        if self._ever_loaded:
            self._refresh()
        else:  # merely reading a game must not move it up the lobby
            self._ever_loaded, self._shown = True, (self.room.state.seq, 0, 0)

    def on_change(self, effect: Effect) -> None:
        self._refresh()

    def on_presence(self) -> None:
        self._refresh()

    def on_tick(self) -> None:
        self._shown = None  # renews the head counts
        self._refresh()

    def _refresh(self) -> None:
        room = self.room
        if self._posting is None and room.loaded and room.state.public:
            self._posting = room.start(self._post())

    async def _post(self) -> None:
        room, presence = self.room, self.room.feature(Presence)
        while room.loaded and room.state.public:
            counts = len(presence.online), presence.watchers
            if self._shown == (room.state.seq, *counts):
                break
            self._shown = (room.state.seq, *counts)
            await post_listing(room.services.store, room.game, room.state, *counts)
            await asyncio.sleep(_SECONDS_BETWEEN_LISTINGS)
        self._posting = None
