"""Letting connections in. A new or changed seat is stored before its welcome is sent."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from cosweep import protocol
from cosweep.core.errors import Forbidden, RateLimited, Refusal
from cosweep.game import entries, roster
from cosweep.game.entries import Join, Seat
from cosweep.live.commands.races import absentees, place_newcomers
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.recaps import Recaps
from cosweep.live.inbox import Envelope
from cosweep.live.room import Room
from cosweep.protocol import BadMessage, Close, Hello, Role, Welcome
from cosweep.runtime import clock, costs, ids
from cosweep.runtime.names import clean_name, new_name

_TABS_PER_SEAT = 4


@dataclass(frozen=True)
class _Claim:
    connection: Connection
    token: str
    event: Join
    is_news: bool  # false if the seat is stored just so already


async def admit(room: Room, batch: list[Envelope]) -> None:
    # Another process may have replaced the key, or shown this connection a later board.
    await room.journal.catch_up()
    names = {seat.name for seat in room.state.roster.seats.values()}
    seats = [_seat_for(room, hello) for _, hello, _ in batch if hello.key]
    returning, last_seat = {seat.id for seat in seats if seat}, room.state.roster.last_seat
    spares = spare_seats(room, seats.count(None), returning)
    absent = absentees(room, room.state.mode.entrants(), returning) if None in seats else ()
    claims: list[_Claim] = []
    for connection, hello, _ in batch:
        if connection.left or connection.role is not None:
            continue
        connection.asked_team, connection.extra = hello.team, hello.extra
        if hello.recap:
            room.feature(Recaps).switch_on()
        try:
            room.shares.enter(connection)
            if hello.key:
                claims.append(_claim(room, connection, hello, names, spares))
            else:
                _admit_watcher(room, connection)
        except Refusal as refusal:
            _turn_away(connection, refusal)
    if news := [claim for claim in claims if claim.is_news]:
        effect = await room.journal.append([claim.event for claim in news])
        for position, refused in effect.refusals.items():
            _turn_away(news[position].connection, refused)
        await place_newcomers(room, last_seat, absent)
    for claim in claims:
        if not claim.connection.left:
            _admit_player(room, claim)


async def rename(room: Room, connection: Connection, command: protocol.Rename) -> None:
    if not (name := clean_name(command.name)):
        raise BadMessage("A name needs at least one visible character.")
    await room.record(entries.Rename(connection.seat, name))


async def add_seat(room: Room, event: entries.Join | entries.Admit) -> None:
    """Store a seat that the host gives. Raises its refusal, or `NotReady`."""
    absent, last_seat = absentees(room, room.state.mode.entrants()), room.state.roster.last_seat
    await room.record(event)
    await place_newcomers(room, last_seat, absent)


def spare_seats(room: Room, wanted: int, returning: Container[int] = ()) -> Iterator[int]:
    """Seats to give away, if there is no room for `wanted` more: the least missed first.

    Raises `NotReady` while other processes are asked who is online.
    """
    seats = room.state.roster.seats
    if not wanted or len(seats) + wanted <= room.limits.players_per_game:
        return iter(())
    people = {seat.id for seat in seats.values() if seat.token and seat.id not in returning}
    gone, points = room.presence.confirm_absent(people), room.state.all_points()
    return iter(sorted(gone, key=lambda id: (seats[id].host, id in points, points.get(id, 0), id)))


def _seat_for(room: Room, hello: Hello) -> Seat | None:
    """The key of a watcher who was admitted is that seat's token, and outranks any other."""
    secrets = (roster.digest(secret) for secret in (hello.key, hello.token) if secret)
    return next(filter(None, (roster.seat_of(room.state.roster, s) for s in secrets)), None)


def _claim(
    room: Room, connection: Connection, hello: Hello, names: set[str], spares: Iterator[int]
) -> _Claim:
    key, seats = roster.digest(hello.key or ""), room.limits.players_per_game
    seat = _seat_for(room, hello)
    roster.check_admission(room.state.roster, key, seat)
    if len(room.broadcaster.players) >= seats * _TABS_PER_SEAT:
        raise RateLimited("Too many players are connected to this game. You can still watch.")
    name = clean_name(hello.name or "") or (seat.name if seat else new_name(names))
    names.add(name)
    token = ids.new_secret()
    if seat is not None:
        token = (hello.key if seat.token == key else hello.token) or ""
    event = Join(
        key, roster.digest(token), name, hello.bot, seats, None if seat else next(spares, None)
    )
    is_news = seat is None or (seat.key, seat.name, seat.bot) != (key, name, hello.bot)
    if is_news and (full := room.full_log(leeway=2)) and not _is_first_host(room, key):
        raise full
    if is_news:
        room.services.quotas.store(connection.address, costs.STORED_SEAT)
    return _Claim(connection, token, event, is_news)


def _is_first_host(room: Room, key: bytes) -> bool:
    """Only a host can end a round whose log is full, so one must always get in."""
    here = any(connection.role == "host" for connection in room.broadcaster.players)
    return not here and roster.is_host(room.state.roster, key)


def _admit_watcher(room: Room, connection: Connection) -> None:
    if len(room.broadcaster.watchers) >= room.limits.watchers_per_game:
        raise RateLimited("This game has all the watchers that it can take. Try again later.")
    connection.role = "watcher"
    connection.send(
        Welcome(role="watcher", player=None, token=None, play_key=None, now=clock.now())
    )
    room.join(connection)


def _admit_player(room: Room, claim: _Claim) -> None:
    connection, seats, key = claim.connection, room.state.roster, claim.event.key or b""
    seat = roster.seat_of(seats, claim.event.token)
    if seat is None:  # removed or given away while the others sat down
        connection.dismiss(Close.RESTART)
        return
    role: Role = "host" if roster.is_host(seats, key) else "player"
    connection.role, connection.player, connection.token = role, seat.id, seat.token
    invited = role == "host" or roster.is_invited(seats, key)
    connection.send(
        Welcome(
            role=role,
            player=seat.id,
            token=claim.token,
            play_key=seats.play_key if invited else None,
            now=clock.now(),
        )
    )
    room.join(connection)


def _turn_away(connection: Connection, refusal: Refusal) -> None:
    connection.dismiss(
        Close.FORBIDDEN if isinstance(refusal, Forbidden) else Close.TRY_LATER, refusal
    )
