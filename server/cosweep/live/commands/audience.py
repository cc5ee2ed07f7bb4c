"""Votes and knocks, and what they lead to: a ballot's move, and a seat."""

from cosweep import protocol
from cosweep.core.errors import RateLimited, Refusal, Stale
from cosweep.core.geometry import Cell
from cosweep.core.sentences import sentence
from cosweep.game import entries
from cosweep.live.commands.seating import add_seat, spare_seats, take_spare
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.crowd import PlayBallot
from cosweep.live.features.knocks import Knocks
from cosweep.live.features.votes import Votes
from cosweep.live.knock_answers import answering
from cosweep.live.room import Room
from cosweep.runtime import costs, ids


def vote(room: Room, connection: Connection, signal: protocol.Vote) -> None:
    room.feature(Votes).cast(connection, signal)


def knock(room: Room, connection: Connection, signal: protocol.Knock) -> None:
    if signal.on:
        room.feature(Knocks).knock(connection, signal.name)
    else:
        room.feature(Knocks).withdraw(connection)


async def play_ballot(room: Room, connection: Connection, command: PlayBallot) -> None:
    state, choice = room.state, command.choice
    if command.ballot != (state.deal, state.ballots):
        raise Stale("That ballot has been played.")
    if full := room.full_log():
        room.feature(Votes).abandon(command.ballot)
        raise full
    try:
        mines = None
        if choice.kind == "dig" and state.round.started_at is None:
            mines = await room.mine_layer.draw(Cell(choice.row, choice.col), connection)
        room.services.quotas.store(room.shares.payer(connection), costs.STORED_MOVE)
        await room.record(
            entries.Ballot(
                *command.ballot,
                kind=choice.kind,
                row=choice.row,
                col=choice.col,
                votes=choice.count,
                voters=command.voters,
                next_deal=ids.new_deal(),
                mines=mines,
            )
        )
    except RateLimited:  # Nobody here can pay for the move now, but someone may later.
        room.feature(Votes).postpone(command.ballot)
        raise
    except Refusal:
        room.feature(Votes).abandon(command.ballot)
        raise


async def admit(room: Room, _: Connection, command: protocol.Admit) -> None:
    knocks = room.feature(Knocks)
    knock = knocks.find(command.knock)
    spare = take_spare(spare_seats(room, 1, knocks.on_their_way))
    seats = room.limits.players_per_game
    try:
        async with answering(room, knock.id):
            await add_seat(room, entries.Admit(knock.key, knock.name, seats, spare))
    except RateLimited:  # the roster's own words are meant for the newcomer
        full = sentence("All {seats} seats are taken. Remove a player to make room.", seats=seats)
        raise RateLimited(full) from None


async def decline(room: Room, _: Connection, command: protocol.Decline) -> None:
    knock = room.feature(Knocks).find(command.knock)
    async with answering(room, knock.id):
        room.feature(Knocks).decline(knock)
