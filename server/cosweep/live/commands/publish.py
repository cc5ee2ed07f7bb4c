"""Putting a daily round that was won in its date's table."""

import asyncio
import hashlib
from functools import partial

from cosweep import protocol
from cosweep.core.errors import Forbidden, NotFound
from cosweep.game import entries
from cosweep.game.apply import apply
from cosweep.game.daily import closes_at
from cosweep.game.standings import PastRound
from cosweep.game.state import GameState
from cosweep.live import daily
from cosweep.live.fanout.connection import Connection
from cosweep.live.room import Room
from cosweep.protocol import describe
from cosweep.runtime import clock, costs
from cosweep.store.daily import Day
from cosweep.store.retry import with_retry

# The round is played through again, which must stay cheap. This holds over 5,000 moves.
MAX_LOG_BYTES = 256 * 1024


async def publish(room: Room, connection: Connection, command: protocol.Publish) -> None:
    store = room.services.store
    won, movers = await _play_again(room, connection.address, _find_win(room.state, command.round))
    round, opening = won.round, won.opening
    day = Day(str(won.mode.settings.date), str(opening.settings.difficulty))
    assert round.board.minefield is not None
    if round.bots:
        raise Forbidden("A bot moved in that round, so it cannot go in the table.")
    if isinstance(opening, entries.OpenWithOptions) and won.daily_board in opening.options.dailies:
        raise Forbidden("This game had started that board before. Only a first try counts.")
    if clock.now() >= closes_at(day.date):
        raise Forbidden(f"The table for {day.date} closed when the next day ended.")
    if await with_retry(partial(store.daily.board, day)) != round.board.minefield.pack():
        raise Forbidden(f"That round's board is not the one that this server has for {day.date}.")

    seats = room.state.roster.seats
    credited = [tally.player for tally in describe.result(won).tallies]
    score = daily.Score(
        names=[seats[player].name for player in credited if player in seats] or ["Removed"],
        mines=opening.settings.lives - round.board.lives,
        milliseconds=(round.ended_at or 0) - (round.started_at or 0),
    )
    # A game's id lets anyone watch it, so the table holds only a digest.
    result_id = hashlib.sha256(f"{room.game}/{command.round}".encode()).hexdigest()[:24]
    await daily.add_result(store, day, result_id, "solo" if len(movers) == 1 else "team", score)


def _find_win(state: GameState, number: int) -> PastRound:
    found = next((past for past in [*state.past, state.summary()] if past.round == number), None)
    if found is None:
        raise NotFound(f"This game keeps no round {number}.")
    if found.status != "won":
        raise Forbidden("Only a daily round that was won can be published.")
    return found


async def _play_again(room: Room, address: str, past: PastRound) -> tuple[GameState, set[int]]:
    """A daily round's state at its end, and everyone who changed its board."""
    log, state = room.services.store.log, None
    movers: set[int] = set()
    number, last = past.first, past.first  # The opening alone says whether it is worth going on.
    while state is None or not state.round.over:
        page = await with_retry(partial(log.read_range, room.game, number, last))
        if not page or page[0].position.number != number:
            raise NotFound(f"This game no longer keeps round {past.round}.")
        size = min(sum(len(entry.data) for entry in page), MAX_LOG_BYTES)
        await room.services.quotas.spend_in_game(address, size * costs.LOADED_BYTE)
        for (number, _), data in page:
            if state is None:
                state = _daily_opening(number, data)
            elif not state.round.over:
                if state.log_bytes + len(data) > MAX_LOG_BYTES:
                    raise Forbidden("That round has too many moves to go in the table.")
                effect = apply(state, number, entries.decode(data), len(data))
                movers.update(*(change.movers for change in effect.boards.values()))
        number, last = number + 1, past.last
        await asyncio.sleep(0)
    return state, movers


def _daily_opening(number: int, data: bytes) -> GameState:
    state = GameState.start(number, entries.decode(data), len(data))
    if state.mode.settings.date is None:
        raise Forbidden("Only a daily round that was won can be published.")
    return state
