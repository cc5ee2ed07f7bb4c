"""Opening the next round."""

import copy

import msgspec

from cosweep import protocol
from cosweep.core.errors import Forbidden, InvalidSettings
from cosweep.game import entries
from cosweep.game.state import RosterChanged
from cosweep.live.commands.settings import check_settings
from cosweep.live.fanout.connection import Connection
from cosweep.live.room import Room
from cosweep.runtime import ids

_OPENING_TRIES = 8


async def new_round(room: Room, connection: Connection, command: protocol.NewRound) -> None:
    state = room.state
    state.check_deal(command.deal)
    if connection.role != "host" and command.settings is not None:
        raise Forbidden("Only the host can change the settings.")
    if connection.role != "host" and not state.over:
        raise Forbidden("Only the host can restart a round that is still going.")
    opening = entries.Open(
        rules=1,
        round=state.opening.round + 1,
        follows=None if state.halted else state.deal,
        deal=ids.new_deal(),
        settings=await _next_settings(room, command),
        rematch=_last_mines(room, command) if command.same_board else None,
        roster=state.roster,
        keep=room.limits.rounds_kept,
    )
    # An opening carries the roster, which another process may change before it lands.
    for tries_left in reversed(range(_OPENING_TRIES)):
        try:
            await room.record(msgspec.structs.replace(opening, roster=copy.deepcopy(state.roster)))
            return
        except RosterChanged:
            if not tries_left:
                raise


async def _next_settings(room: Room, command: protocol.NewRound) -> entries.RoundSettings:
    settings = room.state.opening.settings
    if command.settings is None:
        return settings
    asked = await check_settings(command.settings)
    room.services.capacity.check(room.game, asked.rows * asked.cols)
    return msgspec.structs.replace(asked, public=settings.public)


def _last_mines(room: Room, command: protocol.NewRound) -> bytes:
    minefield = room.state.round.board.minefield
    if command.settings is not None:
        raise InvalidSettings("same_board and settings exclude each other. Give one.")
    if minefield is None:
        raise InvalidSettings("same_board needs a round that has had its first reveal.")
    return minefield.pack()
