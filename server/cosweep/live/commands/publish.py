"""Putting a daily round that was won in its date's table."""

import hashlib
import math

from cosweep import protocol
from cosweep.core.errors import Forbidden, NotFound, RateLimited
from cosweep.core.sentences import sentence
from cosweep.live import daily
from cosweep.live.daily_wins import Win, describe_win
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.dailies import Dailies
from cosweep.live.room import Room
from cosweep.store.daily import Share


async def publish(room: Room, connection: Connection, command: protocol.Publish) -> None:
    store, dailies, address = room.services.store, room.feature(Dailies), connection.address
    win = await _find_win(room, command.round, address)
    _, refusal = await describe_win(store, room.state, win)
    if refusal:
        raise Forbidden(refusal)

    await dailies.remember(win)
    score, share = win.score(room.state), _share(room, address, win)
    if not await daily.add_result(store, win.day, win.result_id, win.crew, score, share):
        raise RateLimited("Your network has put all the results that it may in this table.")

    # Another process may have erased one of these players before the result was there to mend.
    await room.journal.catch_up()
    for player in room.state.options.erased.keys() & score.players:
        await dailies.withhold(player, None, address)
    await dailies.announce(address)
    room.broadcaster.serve_with_notices(connection)  # its ack must not come before its effect
    dailies.tables_changed()


async def _find_win(room: Room, number: int, payer: str) -> Win:
    state = room.state
    past = next((past for past in [*state.past, state.summary()] if past.round == number), None)
    if past is None:
        raise NotFound(sentence("This game keeps no round {round}.", round=number))
    if past.status != "won" or not (win := await room.feature(Dailies).win(past, payer)):
        raise Forbidden("Only a daily round that was won can be published.")
    return win


def _share(room: Room, address: str, win: Win) -> Share | None:
    """The digest is so short that hundreds of addresses have it, so the store can name none."""
    most = room.limits.address_daily_results
    if math.isinf(most):
        return None
    return Share(hashlib.sha256(win.board + address.encode()).hexdigest()[:6], int(most))
