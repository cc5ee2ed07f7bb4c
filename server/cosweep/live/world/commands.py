"""What the actor does with each batch of the world's messages."""

from cosweep import protocol
from cosweep.core.errors import NotStarted, RateLimited, Refusal
from cosweep.core.geometry import MAX_SIDE
from cosweep.core.symbols import HIDDEN
from cosweep.game.roster import digest
from cosweep.live.commands.moves import clip_deal
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import Envelope, NotReady, Rejected
from cosweep.live.world.reader import Reader
from cosweep.live.world.room import WorldRoom
from cosweep.live.world.tiles import Window
from cosweep.protocol.world import Find, Seat, Spot, WorldWelcome
from cosweep.runtime import clock, ids
from cosweep.runtime.pools import Full
from cosweep.world import entries, rules
from cosweep.world.seats import name_of

_SPARE_SEATS = 8  # in case another process gives the same absent seats away first


async def admit(room: WorldRoom, batch: list[Envelope]) -> None:
    await room.journal.catch_up()  # a seat may have been taken on another process a moment ago
    for connection, hello, _ in batch:
        if connection.left:
            continue
        seat = room.state.seats.by_token.get(digest(hello.token)) if hello.token else None
        if seat is None and len(room.fanout.readers) >= _most_readers(room):
            crowded = Full("The world is crowded. Try again in a moment.")
            connection.dismiss(protocol.Close.TRY_LATER, crowded)
            continue
        reader = Reader(connection)
        if seat:
            room.seat(reader, seat, hello.token)
        name = name_of(seat.id) if seat else None
        connection.send(WorldWelcome(player=connection.player, name=name, now=clock.now()))
        room.fanout.add(reader)


def _most_readers(room: WorldRoom) -> int:
    return room.limits.watchers_per_game + len(room.company.online)


async def sit(room: WorldRoom, batch: list[Envelope]) -> None:
    tokens = {each: ids.new_secret() for each, _, _ in batch if not (each.player or each.left)}
    if tokens:
        await _add_seats(room, [digest(token) for token in tokens.values()])
    refusals: dict[int, Refusal] = {}
    for position, (connection, _, _) in enumerate(batch):
        if connection.left:
            continue
        reader = room.fanout.readers[connection]
        if connection.player is None:
            seat = room.state.seats.by_token.get(digest(tokens[connection]))
            if seat is None:
                refusals[position] = RateLimited("Every seat is in use. Try again in a moment.")
                continue
            room.seat(reader, seat, tokens[connection])
        player = connection.seat
        connection.send(Seat(player=player, token=reader.token, name=name_of(player)))
    room.fanout.settle(batch, refusals)


async def _add_seats(room: WorldRoom, tokens: list[bytes]) -> None:
    await room.journal.catch_up()
    seats, most = room.state.seats, room.limits.world_seats
    absent = []
    if len(seats) + len(tokens) > most:
        if not room.roll_call.done():
            raise NotReady(room.roll_call)
        await room.do_chores()  # so that those who have just left count as such
        absent = seats.first_to_go(len(tokens) + _SPARE_SEATS, room.company.online)
    if absent or len(seats) < most:
        await room.journal.append([entries.Seating(tokens, most, absent)])


async def dig(room: WorldRoom, batch: list[Envelope]) -> None:
    """A run of moves becomes one entry. `find` may be among them, so as not to cut runs short."""
    refusals: dict[int, Refusal] = {}
    events: list[entries.Event] = []
    positions: list[int] = []
    for position, (connection, move, _) in enumerate(batch):
        try:
            if type(move) is not Find and (event := _screen(room, connection, move)):
                events.append(event)
                positions.append(position)
        except Refusal as refusal:
            refusals[position] = refusal.with_traceback(None)
    if events:
        effect = await room.journal.append(events)
        refusals.update((positions[index], why) for index, why in effect.refusals.items())
        for index in effect.mistakes:
            room.services.quotas.world_mistakes.count(batch[positions[index]][0].address)
    for position, (connection, command, _) in enumerate(batch):
        if type(command) is Find:
            try:
                _find(room, connection, command.around)
            except Refusal as refusal:
                refusals[position] = refusal.with_traceback(None)
        elif reader := room.fanout.readers.get(connection):
            reader.me = None  # a mover hears of its points even if they stay as they were
    room.fanout.settle(batch, refusals)


def _screen(
    room: WorldRoom,
    connection: Connection,
    move: protocol.Reveal | protocol.Flag | protocol.Chord | Rejected,
) -> entries.Move | None:
    """The event to store, or None if no other move could give this one an effect."""
    if isinstance(move, Rejected):
        raise move.refusal
    state, player = room.state, connection.player
    # A seat's id can pass to another in a rewound log, and its token cannot.
    if player is None or (connection.left and not _still_seated(room, connection)):
        rules.check_deal(state, move.deal)
        raise rules.no_seat()
    room.services.quotas.world_mistakes.check(connection.address)
    # These stay as wrong as they were, but take no more room in the log than a good move.
    row, col = min(max(move.row, -1), MAX_SIDE), min(max(move.col, -1), MAX_SIDE)
    deal, land = clip_deal(move.deal), state.land
    if isinstance(move, protocol.Chord):
        return entries.Chord(player, deal, row, col, move.marks)
    on_this_board = deal == state.deal and land.size.holds(row, col)
    if on_this_board and land.face[row * land.size.cols + col] != HIDDEN:
        return None
    if isinstance(move, protocol.Flag):
        return entries.Flag(player, deal, row, col, move.on)
    return entries.Reveal(player, deal, row, col)


def _still_seated(room: WorldRoom, connection: Connection) -> bool:
    seat = room.state.seats.by_id.get(connection.seat)
    return seat is not None and seat.token == connection.token


def _find(room: WorldRoom, connection: Connection, around: int) -> None:
    if room.state.status == "won":
        raise rules.cleared()
    if room.state.status == "preparing":
        raise NotStarted("The mines are still being laid. Try again in a moment.")
    with room.services.quotas.work.timed(connection.address):
        row, col = room.lookout.spot(connection.player)
        connection.send(Spot(row=row, col=col))
        if around and (reader := room.fanout.readers.get(connection)):
            window = Window(row - around, col - around, row + around + 1, col + around + 1)
            room.fanout.look(reader, window)
