"""Letting connections in. A new or changed seat is stored before its welcome is sent."""

from dataclasses import dataclass

from cosweep import protocol
from cosweep.core.errors import Forbidden, RateLimited, Refusal
from cosweep.game import entries, roster
from cosweep.game.entries import Join, Seat, Sit
from cosweep.live.commands.seating import absentees, place_newcomers, spare_seats, take_spare
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.recaps import Recaps
from cosweep.live.inbox import Envelope
from cosweep.live.room import Room
from cosweep.live.seat_memos import Removed, SeatMemos
from cosweep.protocol import BadMessage, Close, Hello, Role, Welcome
from cosweep.runtime import clock, costs, ids
from cosweep.runtime.names import clean_name, new_name

_TABS_PER_SEAT = 4


@dataclass(frozen=True)
class _Claim:
    """A hello that asks for a seat, and has passed this process's checks."""

    connection: Connection
    hello: Hello
    token: str
    event: Join | Sit
    is_news: bool  # false if the seat is stored just so already


async def admit(room: Room, batch: list[Envelope]) -> None:
    # Another process may have replaced the key, or shown this connection a later board.
    await room.journal.catch_up()
    state = room.state
    hellos = {each: hello for each, hello, _ in batch if not each.left and each.role is None}
    seats = [_seat_for(room, hello) for hello in hellos.values() if hello.key or hello.sit]
    returning, last_seat = {seat.id for seat in seats if seat}, state.roster.last_seat
    spares = spare_seats(room, seats.count(None), returning)
    absent = absentees(room, state.mode.entrants(), returning) if None in seats else ()
    names = {seat.name for seat in state.roster.seats.values()}
    open_seats = [seat.token for seat in spares if seat.token and seat.is_open]
    work = costs.roster_change(state) / max(len(seats), 1)  # One entry holds all their changes.

    claims: list[_Claim] = []
    refused: dict[Connection, Refusal] = {}
    for connection, hello in hellos.items():
        try:
            _enter(room, connection, hello)
            if hello.key or hello.sit:
                claims.append(_claim(room, connection, hello, names, spares, work))
            else:
                _admit_watcher(room, connection)
        except Refusal as refusal:
            refused[connection] = refusal

    memos = SeatMemos(room)
    strangers = {c.event.token: c for c in claims if isinstance(c.event, Sit)}
    if strangers:
        refused |= await _screen_strangers(memos, strangers)
    elif any(isinstance(refusal, Forbidden) for refusal in refused.values()):
        await memos.read()  # to tell a removed player from one with a wrong link
    if news := [claim for claim in claims if claim.is_news and claim.connection not in refused]:
        effect = await room.journal.append([claim.event for claim in news])
        refused |= {news[at].connection: refusal for at, refusal in effect.refusals.items()}
        await place_newcomers(room, last_seat, absent)
    if strangers:
        await memos.tidy([*strangers, *open_seats])

    for connection, cause in refused.items():
        _turn_away(connection, hellos[connection], cause, memos)
    for claim in claims:
        if not claim.connection.left:
            _admit_player(room, claim)


async def rename(room: Room, connection: Connection, command: protocol.Rename) -> None:
    if not (name := clean_name(command.name)):
        raise BadMessage("A name needs at least one visible character.")
    await room.record(entries.Rename(connection.seat, name))


def _enter(room: Room, connection: Connection, hello: Hello) -> None:
    connection.asked_team, connection.extra = hello.team, hello.extra
    if hello.recap:
        room.feature(Recaps).switch_on()
    room.shares.enter(connection)


def _digests(hello: Hello) -> list[bytes]:
    """What may name a seat. The key of a watcher who was admitted is that seat's token."""
    return [roster.digest(secret) for secret in (hello.key, hello.token) if secret]


def _seat_for(room: Room, hello: Hello) -> Seat | None:
    """Without a key, only an open seat's token counts."""
    seats = (roster.seat_of(room.state.roster, token) for token in _digests(hello))
    return next((seat for seat in seats if seat and (hello.key or seat.is_open)), None)


def _claim(
    room: Room,
    connection: Connection,
    hello: Hello,
    names: set[str],
    spares: list[Seat],
    work: float,
) -> _Claim:
    state, capacity, seat = room.state, room.limits.players_per_game, _seat_for(room, hello)
    key = roster.digest(hello.key) if hello.key else None
    if key is not None:
        roster.check_admission(state.roster, key, seat)
    elif seat is None:
        roster.check_stranger(state.roster, state.open_table)
    if len(room.broadcaster.players) >= capacity * _TABS_PER_SEAT:
        raise RateLimited("Too many players are connected to this game. You can still watch.")
    name = clean_name(hello.name or "") or (seat.name if seat else new_name(names))
    names.add(name)
    is_news = seat is None or (seat.key, seat.name, seat.bot) != (key, name, hello.bot)
    if is_news:
        if (full := room.full_log(leeway=2)) and not _is_first_host(room, key):
            raise full
        room.services.quotas.owe(connection.address, work)
        room.services.quotas.store(connection.address, costs.STORED_SEAT)
    if seat is None:
        token, spare = ids.new_secret(), take_spare(spares, only_open=key is None)
    else:
        token, spare = (hello.key if seat.token == key else hello.token) or "", None
    fields = roster.digest(token), name, hello.bot, capacity, spare
    return _Claim(connection, hello, token, Join(key, *fields) if key else Sit(*fields), is_news)


async def _screen_strangers(
    memos: SeatMemos, claims: dict[bytes, _Claim]
) -> dict[Connection, Refusal]:
    addresses = {token: claim.connection.address for token, claim in claims.items()}
    refusals = await memos.note_addresses(addresses)
    for token, claim in claims.items():
        # A page reconnects by itself, perhaps from a new address, and must not sit down again.
        if any(map(memos.is_barred, _digests(claim.hello))):
            refusals[token] = Removed()
    return {claims[token].connection: refusal for token, refusal in refusals.items()}


def _is_first_host(room: Room, key: bytes | None) -> bool:
    """Only a host can end a round whose log is full, so one must always get in."""
    here = any(connection.role == "host" for connection in room.broadcaster.players)
    return not here and key is not None and roster.is_host(room.state.roster, key)


def _admit_watcher(room: Room, connection: Connection) -> None:
    if len(room.broadcaster.watchers) >= room.limits.watchers_per_game:
        raise RateLimited("This game has all the watchers that it can take. Try again later.")
    connection.role = "watcher"
    connection.send(
        Welcome(role="watcher", player=None, token=None, play_key=None, now=clock.now())
    )
    room.join(connection)


def _admit_player(room: Room, claim: _Claim) -> None:
    connection, seats = claim.connection, room.state.roster
    key = claim.event.key or b"" if isinstance(claim.event, Join) else b""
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


def _turn_away(connection: Connection, hello: Hello, refusal: Refusal, memos: SeatMemos) -> None:
    if not isinstance(refusal, Forbidden):
        connection.dismiss(Close.TRY_LATER, refusal)
    elif any(map(memos.was_removed, _digests(hello))):
        connection.dismiss(Close.FORBIDDEN, Removed())
    else:
        connection.dismiss(Close.FORBIDDEN, refusal)
