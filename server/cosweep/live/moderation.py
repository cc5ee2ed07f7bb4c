"""What an operator does to games from outside any server."""

import asyncio
import contextlib
from typing import NamedTuple

from cosweep.game import entries
from cosweep.game.entries import Unreadable
from cosweep.live.game_journal import GameJournal
from cosweep.store import Store
from cosweep.store.errors import Diverged, Missing, Unavailable

_GAMES_AT_ONCE = 16
_TRIES = 5


class GameRow(NamedTuple):
    """Of a game that needs a later release, only the id is known."""

    id: str
    title: str | None = None
    public: bool | None = None
    round: int | None = None
    status: str = "unreadable"
    updated_at: int | None = None


async def list_games(store: Store) -> list[GameRow]:
    """The latest to change comes first."""
    games = list({game async for game in store.archive.games()})
    rows: list[GameRow] = []

    async def work() -> None:
        while games:
            with contextlib.suppress(Missing):
                rows.append(await _describe(store, games.pop()))

    await asyncio.gather(*(work() for _ in range(_GAMES_AT_ONCE)))
    return sorted(rows, key=lambda row: (-(row.updated_at or 0), row.id))


async def unlist_game(store: Store, game: str) -> None:
    """Raises `Missing`, or `Unreadable` for a game that needs a later release."""
    for _ in range(_TRIES):
        with contextlib.suppress(Diverged):
            journal = await _load(store, game)
            if not journal.state.options.unlisted:
                await journal.append([entries.Unlist()])
            return await store.lobby.withdraw(game)
    raise _too_busy(game)


async def _describe(store: Store, game: str) -> GameRow:
    for _ in range(_TRIES):
        try:
            state = (await _load(store, game)).state
        except Unreadable:
            return GameRow(game)
        except Diverged:
            continue
        for _, data in await store.log.read_range(game, state.number, state.number):
            title, status = state.options.title, state.round.status.value
            at = entries.decode(data).at
            return GameRow(game, title, state.public, state.opening.round, status, at)
    raise _too_busy(game)


async def _load(store: Store, game: str) -> GameJournal:
    journal = GameJournal(game, store.log, lambda _: None)
    await journal.load()
    return journal


def _too_busy(game: str) -> Unavailable:
    return Unavailable(f"Game {game} drops its old rounds faster than it can be read. Try again.")
