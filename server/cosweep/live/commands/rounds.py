"""Opening the next round."""

import asyncio
from functools import partial

import msgspec

from cosweep import protocol
from cosweep.core.errors import Forbidden, InvalidSettings
from cosweep.core.minefield import Minefield
from cosweep.formats import write_grid
from cosweep.game.opening import RoundPlan, next_opening, without_team
from cosweep.game.state import RosterChanged
from cosweep.live.commands.seating import absentees
from cosweep.live.fanout.connection import Connection
from cosweep.live.preparing import prepared
from cosweep.live.room import Room
from cosweep.live.settings import check_settings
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
    rematch = _last_mines(room, command) if command.same_board else None
    plan = prepared(room, connection, command, partial(_plan, room, connection, command))
    absent = absentees(room, set(state.roster.seats)) if without_team(state, plan.mode) else set()
    address, seats = room.shares.payer(connection), len(state.roster.seats)
    with room.services.capacity.reserve(room.game, plan.cells, address, lambda: room.state.cells):
        room.services.quotas.store(address, costs.stored_opening(plan, seats, rematch))
        await _open(room, plan, rematch, absent)


async def open_again(room: Room) -> None:
    """Replace a round that has not started with one just like it."""
    await _open(room, RoundPlan.like(room.state), None, set())


async def _plan(room: Room, connection: Connection, command: protocol.NewRound) -> RoundPlan:
    """Only the checked settings tell a round's size, so its turn is waited for here."""
    plan, address = RoundPlan.like(room.state), room.shares.payer(connection)
    quotas = room.services.quotas
    if (asked := command.settings) is not None:
        if command.keep_layout:
            await quotas.spend(address, costs.deal(room.state))
            asked = asked | {"layout": await _layout(room)}
        plan = (await check_settings(asked, partial(read_board_for, room.services, address))).round
    elif plan.mode.date is not None:
        plan = plan._replace(mode=msgspec.structs.replace(plan.mode, date=clock.today()))
    if not quotas.try_spend(address, work := costs.opening(plan, len(room.state.roster.seats))):
        await quotas.spend(address, work)
    return plan


async def _open(room: Room, plan: RoundPlan, rematch: bytes | None, absent: set[int]) -> None:
    state = room.state
    # An opening carries the roster, which another process may change before it lands.
    for tries_left in reversed(range(_OPENING_TRIES)):
        try:
            keep = room.limits.rounds_kept
            await room.record(next_opening(state, ids.new_deal(), plan, rematch, keep, absent))
            return
        except RosterChanged:
            if not tries_left:
                raise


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
