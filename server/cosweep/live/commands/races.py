"""Teams, and starting and finishing a round that does not begin and end by its moves alone."""

from cosweep import protocol
from cosweep.core.errors import Forbidden
from cosweep.game import entries
from cosweep.live import clock_lead
from cosweep.live.commands.rounds import open_again
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.desertion import Desertion
from cosweep.live.room import Room
from cosweep.runtime import clock, ids


async def start(room: Room, connection: Connection, command: protocol.Start) -> None:
    state, presence = room.state, room.presence
    state.check_start(command.deal)
    if connection.role != "host":
        hosts = {seat.id for seat in state.roster.seats.values() if seat.host}
        if hosts - presence.confirm_absent(hosts):
            raise Forbidden("Only the host can start, while they are here.")
    entrants = state.mode.entrants()
    online = entrants - presence.confirm_absent(entrants)
    sitting_out = state.mode.lineup.keys() - entrants
    if command.everyone and (online != entrants or sitting_out & state.people & presence.online):
        raise Forbidden("Someone is away or sitting out. Check the teams, and then start.")
    state.check_start(command.deal, online)  # before the mines are sought
    mines = await room.mine_layer.draw(state.round.size.centre, connection)
    assert mines is not None  # such a round takes neither a layout nor the last round's mines
    deal = command.deal
    if clock_lead.would_delay_a_start(state):
        await open_again(room)
        deal = state.deal
    await room.record(entries.Start(deal, ids.new_deal(), mines, sorted(online)))


async def finish(room: Room, connection: Connection, command: protocol.Finish) -> None:
    # Even a refused event would make the log one that the last release cannot read.
    room.state.check_finish(command.deal, max(clock.now(), room.state.time))
    if connection.role != "host" and not room.feature(Desertion).is_deserted():
        raise Forbidden("Only the host can finish a race while a team may still play on.")
    await room.record(entries.Finish(command.deal))


async def team(room: Room, connection: Connection, command: protocol.Team) -> None:
    player = connection.seat if command.player is None else command.player
    if player != connection.player and connection.role != "host":
        raise Forbidden("Only the host can move someone else.")
    await room.record(entries.SetTeam(player, command.team))
