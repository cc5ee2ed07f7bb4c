"""The world as a kind of room: how its messages are charged, batched and handled."""

import asyncio
import re
from typing import Any

import msgspec

from cosweep.core.sentences import sentence
from cosweep.live import rates
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import MOVES, Envelope, Inbox
from cosweep.live.kind import RoomKind
from cosweep.live.world import commands
from cosweep.live.world.room import Chores, WorldRoom
from cosweep.live.world.tiles import Window
from cosweep.protocol import Chord, Cursor, Flag, Hello, Ping, Reveal
from cosweep.protocol.world import (
    MAX_WINDOW_SIDE,
    Find,
    Look,
    Sit,
    Survey,
    WorldCommand,
    WorldSignal,
)
from cosweep.runtime import costs
from cosweep.store.log import WORLD_LOG

_DIGGING = MOVES | {Find}


def _charge(room: WorldRoom, connection: Connection, command: Any, size: int) -> float:
    quotas, address, kind = room.services.quotas, connection.address, type(command)
    if not quotas.limited:
        return 0
    uses = 1 + size // rates.USE_BYTES
    rates.take(room.services, connection, "commands" if kind in MOVES else "controls", uses)
    if kind is Sit and connection.player is None:
        quotas.world_seats.take(address)
    elif kind in MOVES and connection.player is not None:
        quotas.world_seat_moves.take(str(connection.player))
        quotas.world_moves.take(address)
    return costs.SPOT if kind is Find else 0


def _signal(room: WorldRoom, connection: Connection, signal: Look | Survey | Cursor | Ping) -> bool:
    allowed = rates.allows(
        room.services, connection, "pings" if type(signal) is Ping else "cursors"
    )
    if connection not in room.fanout.readers:
        return allowed
    if isinstance(signal, Look | Survey):
        _change_view(room, connection, signal)
    elif allowed and (player := connection.player) is not None:
        row, col = signal.row, signal.col
        if row is None or col is None:
            room.company.point(player, None)
        elif room.state.land.size.holds(row, col):
            if isinstance(signal, Ping):
                room.company.ping(player, row, col)
            else:
                room.company.point(player, (row, col))
    return allowed


def _change_view(room: WorldRoom, connection: Connection, signal: Look | Survey) -> None:
    """Dropping one would leave the client with the wrong view, so a hasty one is slowed instead."""
    reader, work = room.fanout.readers[connection], room.services.quotas.work
    with work.timed(connection.address):
        if isinstance(signal, Survey):
            room.fanout.survey(reader, signal.on)
        else:
            bottom = signal.row + min(signal.rows, MAX_WINDOW_SIDE)
            right = signal.col + min(signal.cols, MAX_WINDOW_SIDE)
            room.fanout.look(reader, Window(signal.row, signal.col, bottom, right))
    if delay := work.delay(connection.address):
        connection.transport.pause()
        asyncio.get_running_loop().call_later(delay, connection.transport.resume)


def _take(room: WorldRoom, inbox: Inbox) -> list[Envelope]:
    kind = type(inbox.envelopes[0][1])
    return inbox.take(_DIGGING if kind in _DIGGING else {kind})


async def _handle(room: WorldRoom, batch: list[Envelope]) -> None:
    match batch[0][1]:
        case Hello():
            await commands.admit(room, batch)
        case Sit():
            await commands.sit(room, batch)
        case Chores():
            await room.do_chores()
        case _:
            await commands.dig(room, batch)


WORLD = RoomKind(
    ids=re.compile(WORLD_LOG),
    not_found=sentence("This server has no world."),
    open=WorldRoom,
    decode=msgspec.json.Decoder(WorldCommand | WorldSignal | Hello).decode,
    hello=Hello,
    commands={Reveal, Flag, Chord, Sit, Find},
    charge=_charge,
    signal=_signal,
    take=_take,
    handle=_handle,
)
