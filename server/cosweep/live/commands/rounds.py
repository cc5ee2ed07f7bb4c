"""Opening the next round, and starting one that waits for it."""

import asyncio
from functools import partial

import msgspec

from cosweep import protocol
from cosweep.core.errors import Forbidden, InvalidSettings
from cosweep.core.minefield import Minefield
from cosweep.formats import write_grid
from cosweep.game import entries
from cosweep.game.opening import next_opening
from cosweep.game.state import RosterChanged
from cosweep.live.commands.settings import check_settings
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.mine_layer import MineLayer
from cosweep.live.features.presence import Presence
from cosweep.live.features.shares import Shares
from cosweep.live.room import Room
from cosweep.runtime import clock, costs, ids
from cosweep.runtime.board_files import read_board_for

_OPENING_TRIES = 8


async def new_round(room: Room, connection: Connection, command: protocol.NewRound) -> None:
    state = room.state
    state.check_deal(command.deal)
    if connection.role != "host" and command.settings is not None:
        raise Forbidden("Only the host can change the settings.")
    if connection.role != "host" and not state.over:
        raise Forbidden("Only the host can restart a round that is still going.")
    settings, mode, shares = state.opening.settings, state.mode.settings, room.feature(Shares)
    if command.settings is not None:
        asked = command.settings
        if command.keep_layout:
            await shares.pay_for_board(connection, state.cells, stored=0)
            asked = asked | {"layout": await _layout(room)}
        read = partial(read_board_for, room.services, shares.payer(connection))
        settings, mode, _ = await check_settings(asked, read)
    elif mode.date is not None:
        mode = msgspec.structs.replace(mode, date=clock.today())
    rematch = _last_mines(room, command) if command.same_board else None
    cells, address = mode.cells(settings), shares.payer(connection)
    seats = len(state.roster.seats) * costs.STORED_SEAT
    stored = seats + len(settings.layout or b"") + len(rematch or b"")
    with room.services.capacity.reserve(room.game, cells, address, lambda: room.state.cells):
        await shares.pay_for_board(connection, cells, stored)
        await _open(room, settings, mode, rematch)


async def _open(
    room: Room, settings: entries.RoundSettings, mode: entries.ModeSettings, rematch: bytes | None
) -> None:
    state = room.state
    # An opening carries the roster, which another process may change before it lands.
    for tries_left in reversed(range(_OPENING_TRIES)):
        try:
            keep = room.limits.rounds_kept
            await room.record(next_opening(state, ids.new_deal(), settings, mode, rematch, keep))
            return
        except RosterChanged:
            if not tries_left:
                raise


async def start(room: Room, connection: Connection, command: protocol.Start) -> None:
    state, presence = room.state, room.feature(Presence)
    state.check_start(command.deal)
    if connection.role != "host":
        hosts = {seat.id for seat in state.roster.seats.values() if seat.host}
        if hosts - presence.confirm_absent(hosts):
            raise Forbidden("Only the host can start, while they are here.")
    entrants = state.mode.entrants()
    online = entrants - presence.confirm_absent(entrants)
    state.check_start(command.deal, online)  # before the mines are sought
    mines = await room.feature(MineLayer).draw(state.round.size.centre, connection)
    assert mines is not None  # such a round takes neither a layout nor the last round's mines
    await room.record(entries.Start(command.deal, ids.new_deal(), mines, sorted(online)))


async def team(room: Room, connection: Connection, command: protocol.Team) -> None:
    player = connection.seat if command.player is None else command.player
    if player != connection.player and connection.role != "host":
        raise Forbidden("Only the host can move someone else.")
    await room.record(entries.SetTeam(player, command.team))


async def _layout(room: Room) -> str:
    layout = room.state.opening.settings.layout
    if layout is None:
        raise InvalidSettings("keep_layout needs a round that was made from a layout.")
    return await asyncio.to_thread(write_grid, Minefield.unpack(room.state.round.size, layout))


def _last_mines(room: Room, command: protocol.NewRound) -> bytes:
    minefield = room.state.round.board.minefield
    if command.settings is not None:
        raise InvalidSettings("same_board and settings exclude each other. Give one.")
    if room.state.mode.waits_for_start:
        raise InvalidSettings("same_board cannot follow a race or a daily round.")
    if minefield is None:
        raise InvalidSettings("same_board needs a round that has had its first reveal.")
    return minefield.pack()
