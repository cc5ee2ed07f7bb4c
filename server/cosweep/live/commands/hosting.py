"""What a host does to the roster and the game's settings."""

from cosweep import protocol
from cosweep.core.errors import RateLimited
from cosweep.core.sentences import sentence
from cosweep.game import entries
from cosweep.live.commands.seating import add_seat, spare_seats, take_spare
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.chat import Chat
from cosweep.live.features.dailies import Dailies
from cosweep.live.features.lobby import LobbyListing
from cosweep.live.room import Room
from cosweep.live.seat_memos import SeatMemos
from cosweep.live.settings import check_configuration
from cosweep.runtime import ids
from cosweep.runtime.names import new_name
from cosweep.store.retry import with_retry

MAX_BOTS = 4


async def lock(room: Room, _: Connection, command: protocol.Lock) -> None:
    await room.record(entries.Lock(command.on))


async def remove(room: Room, connection: Connection, command: protocol.Remove) -> None:
    event = entries.Erase if command.erase else entries.Remove
    seat = room.state.roster.seats.get(command.player)
    if seat and seat.token and not seat.host:
        await SeatMemos(room).note_removal(seat)
    await room.record(event(command.player, ids.new_secret()))
    if command.erase:
        await with_retry(room.feature(Chat).refresh)
        name = seat.name if seat else None
        await room.feature(Dailies).withhold(command.player, name, connection.address)


async def configure(room: Room, _: Connection, command: protocol.Configure) -> None:
    change, open_table = check_configuration(command.settings)
    await room.record(change)
    # A game that never opens its table must store nothing that the last release cannot read.
    if open_table is not None and open_table != room.state.open_table:
        await room.record(entries.SetOpenTable(open_table))
    await room.feature(LobbyListing).sync()


async def new_invite(room: Room, _: Connection, __: protocol.NewInvite) -> None:
    await room.record(entries.Invite(ids.new_secret()))


async def add_bot(room: Room, _: Connection, __: protocol.AddBot) -> None:
    if len(room.state.server_bots) >= MAX_BOTS:
        raise RateLimited(
            sentence("A game has at most {most} bots. Remove one first.", most=MAX_BOTS)
        )
    name = new_name({seat.name for seat in room.state.roster.seats.values()}, "Robo ")
    spare = take_spare(spare_seats(room, 1))
    await add_seat(room, entries.Join(None, None, name, True, room.limits.players_per_game, spare))
