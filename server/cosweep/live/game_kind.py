"""A game as a kind of room: how its messages are charged, batched and handled."""

from typing import Any

import msgspec

from cosweep.core.errors import Refusal
from cosweep.core.sentences import sentence
from cosweep.live import rates
from cosweep.live.commands import join, moves
from cosweep.live.commands.table import COMMANDS, SIGNALS, handle_command, handle_signal
from cosweep.live.fanout.connection import Connection
from cosweep.live.features import FEATURES
from cosweep.live.inbox import MOVES, Envelope, Inbox
from cosweep.live.kind import RoomKind, Submit
from cosweep.live.room import Room
from cosweep.protocol import Command, Hello, Reveal, Signal
from cosweep.runtime import costs, ids
from cosweep.runtime.quotas import LIGHT_SECONDS
from cosweep.runtime.services import Services

_BEFORE_THE_MINES = MOVES - {Reveal}  # a reveal that may lay mines goes alone
_LARGE_BOARD_BATCH = 64  # An entry is applied in one go, and each move may be a long cascade.


def _open(game: str, services: Services, submit: Submit) -> Room:
    return Room(game, services, FEATURES, submit)


def _charge(room: Room, connection: Connection, command: Any, size: int) -> float:
    """A command counts against its connection's rate, its address's, and the store's space."""
    row, quotas = COMMANDS[type(command)], room.services.quotas
    if quotas.limited:
        uses = row.uses(room.state) if row.uses and room.loaded else 1
        rates.take(room.services, connection, row.rate, uses + size // rates.USE_BYTES)
        if connection.role != "watcher":
            if row.address_uses and room.loaded:
                quotas.rate(row.rate).take(connection.address, row.address_uses(room.state))
            quotas.store(connection.address, costs.STORED_COMMAND + min(size, costs.STORED_TEXT))
    if row.cost is None or not room.loaded or connection.role not in row.roles:
        return 0
    work = row.cost(room.state)
    return work if work > LIGHT_SECONDS else 0


def _signal(room: Room, connection: Connection, signal: Signal) -> bool:
    rate = SIGNALS[type(signal)].rate_for(connection.role)
    if allowed := rates.allows(room.services, connection, rate):
        handle_signal(room, connection, signal)
    return allowed


def _take(room: Room, inbox: Inbox) -> list[Envelope]:
    kind = type(inbox.envelopes[0][1])
    if kind not in MOVES:
        return inbox.take({Hello} if kind is Hello else ())
    kinds = _BEFORE_THE_MINES if room.state.awaits_first_reveal else MOVES
    return inbox.take(kinds, _LARGE_BOARD_BATCH) if room.shares.meters_moves else inbox.take(kinds)


async def _handle(room: Room, batch: list[Envelope]) -> None:
    connection, first, _ = batch[0]
    if type(first) in MOVES:
        room.broadcaster.settle(batch, await moves.play(room, batch))
    elif type(first) is Hello:
        await join.admit(room, batch)
    else:
        try:
            await handle_command(room, connection, first)
        except Refusal as refusal:
            room.broadcaster.settle(batch, {0: refusal})
        else:
            room.broadcaster.settle(batch, {})


GAME = RoomKind(
    ids=ids.GAME_ID,
    not_found=sentence("There is no such game. Check the link; it may also have expired."),
    open=_open,
    decode=msgspec.json.Decoder(Command | Signal | Hello).decode,
    hello=Hello,
    commands=COMMANDS,
    charge=_charge,
    signal=_signal,
    take=_take,
    handle=_handle,
)
