"""Commands that are not moves. Each is an entry of its own."""

import copy

import msgspec

from cosweep import protocol
from cosweep.core.errors import Forbidden, InvalidSettings, RateLimited
from cosweep.game import entries
from cosweep.game.state import RosterChanged
from cosweep.live.commands import hints, join
from cosweep.live.commands.moves import WATCHING
from cosweep.live.commands.settings import check_settings
from cosweep.live.fanout.connection import Connection
from cosweep.live.room import Room
from cosweep.protocol import BadMessage
from cosweep.runtime import ids
from cosweep.runtime.names import clean_name, new_name

MAX_BOTS = 4
_OPENING_TRIES = 8


async def handle(room: Room, connection: Connection, command: protocol.Command) -> None:
    """Raises the command's refusal."""
    if connection.player is None or connection.role is None:
        raise Forbidden(str(WATCHING))
    await room.journal.catch_up()
    if isinstance(command, protocol.NewRound):
        await _new_round(room, connection, command)
    elif full := room.full_log(leeway=2):
        raise full
    elif isinstance(command, protocol.Hint):
        await hints.ask(room, connection, connection.player, command)
    elif isinstance(command, protocol.Rename):
        if not (name := clean_name(command.name)):
            raise BadMessage("A name needs at least one visible character.")
        await room.record(entries.Rename(connection.player, name))
    elif connection.role == "host":
        await room.record(_host_event(room, command))
    else:
        raise Forbidden("Only the host can do that.")


def _host_event(room: Room, command: protocol.Command) -> entries.RosterEvent:
    match command:
        case protocol.Lock(on=on):
            return entries.Lock(on)
        case protocol.Remove(player=player):
            return entries.Remove(player, ids.new_secret())
        case protocol.NewInvite():
            return entries.Invite(ids.new_secret())
    assert isinstance(command, protocol.AddBot)
    if len(room.bots()) >= MAX_BOTS:
        raise RateLimited(f"A game has at most {MAX_BOTS} bots. Remove one first.")
    name = new_name({seat.name for seat in room.state.roster.seats.values()}, "Robo ")
    spare = next(join.spare_seats(room), None)
    return entries.Join(None, None, name, True, room.limits.players_per_game, spare)


async def _new_round(room: Room, connection: Connection, command: protocol.NewRound) -> None:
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
        settings=await _next_terms(room, command),
        rematch=_last_mines(room, command) if command.same_board else None,
        roster=state.roster,
        keep=room.limits.rounds_kept,
    )
    # An opening carries the table, which another process may change before it lands.
    for tries_left in reversed(range(_OPENING_TRIES)):
        try:
            await room.record(msgspec.structs.replace(opening, roster=copy.deepcopy(state.roster)))
            return
        except RosterChanged:
            if not tries_left:
                raise


async def _next_terms(room: Room, command: protocol.NewRound) -> entries.RoundSettings:
    terms = room.state.opening.settings
    if command.settings is None:
        return terms
    asked = await check_settings(command.settings)
    room.services.capacity.check(room.game, asked.rows * asked.cols)
    return msgspec.structs.replace(asked, public=terms.public)


def _last_mines(room: Room, command: protocol.NewRound) -> bytes:
    minefield = room.state.round.board.minefield
    if command.settings is not None:
        raise InvalidSettings("same_board and settings exclude each other. Give one.")
    if minefield is None:
        raise InvalidSettings("same_board needs a round that has had its first reveal.")
    return minefield.pack()
