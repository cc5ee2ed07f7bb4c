"""Keys and seats: the key decides the role, and the token the seat."""

import hashlib
from hmac import compare_digest

from cosweep.core.errors import Forbidden, NotFound, RateLimited
from cosweep.core.sentences import sentence
from cosweep.game.entries import (
    Admit,
    Invite,
    Join,
    Lock,
    Remove,
    Rename,
    Roster,
    RosterEvent,
    Seat,
    Sit,
)


def digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def seat_of(roster: Roster, token: bytes | None) -> Seat | None:
    for seat in roster.seats.values():
        if token and seat.token and compare_digest(seat.token, token):
            return seat
    return None


def is_host(roster: Roster, key: bytes) -> bool:
    return compare_digest(roster.host_key, key)


def is_invited(roster: Roster, key: bytes) -> bool:
    return compare_digest(digest(roster.play_key), key)


def check_admission(roster: Roster, key: bytes, seat: Seat | None) -> None:
    if is_host(roster, key) or (seat and seat.key and compare_digest(seat.key, key)):
        return
    if not is_invited(roster, key):
        raise Forbidden("This link's key is wrong or was replaced. Ask the host for the invite.")
    if seat is None:
        _check_unlocked(roster)


def check_stranger(roster: Roster, open_table: bool) -> None:
    """Whether someone who has neither a key nor an open seat may sit down."""
    if not open_table:
        raise Forbidden("This table is not open to everyone. You can still watch.")
    _check_unlocked(roster)


def change(roster: Roster, event: RosterEvent, open_table: bool = False) -> None:
    match event:
        case Join():
            _join(roster, event)
        case Sit():
            _sit(roster, event, open_table)
        case Admit():
            _admit(roster, event)
        case Rename(player, name):
            find(roster, player).name = name
        case Lock(on):
            roster.locked = on
        case Remove(player, play_key):
            _remove(roster, find(roster, player), play_key)
        case Invite(play_key):
            roster.play_key = play_key


def find(roster: Roster, player: int) -> Seat:
    if player not in roster.seats:
        raise NotFound(sentence("Player {player} has no seat in this game.", player=player))
    return roster.seats[player]


def _join(roster: Roster, event: Join) -> None:
    seat = seat_of(roster, event.token)
    host = event.key is not None and is_host(roster, event.key)
    if event.key is not None:
        check_admission(roster, event.key, seat)
    if seat is None:
        _make_room(roster, event.capacity, event.spare, always=host)
        seat = add_seat(roster, event.name)
    roster.seats[seat.id] = Seat(seat.id, event.name, host, event.bot, event.token, event.key)


def _sit(roster: Roster, event: Sit, open_table: bool) -> None:
    seat = seat_of(roster, event.token)
    if seat is None:
        check_stranger(roster, open_table)
        spare = roster.seats.get(event.spare or 0)
        _make_room(roster, event.capacity, spare.id if spare and spare.is_open else None)
        seat = add_seat(roster, event.name)
    elif not seat.is_open:
        raise Forbidden("This seat now needs its link. Open that, or sit down afresh.")
    seat.name, seat.bot, seat.token = event.name, event.bot, event.token


def _admit(roster: Roster, event: Admit) -> None:
    if seat_of(roster, event.key) is not None:
        raise NotFound("That knock has been answered already.")
    _make_room(roster, event.capacity, event.spare)
    seat = add_seat(roster, event.name)
    seat.token = seat.key = event.key


def add_seat(roster: Roster, name: str, *, bot: bool = False) -> Seat:
    roster.last_seat += 1
    seat = roster.seats[roster.last_seat] = Seat(roster.last_seat, name, False, bot, None, None)
    return seat


def _check_unlocked(roster: Roster) -> None:
    if roster.locked:
        raise Forbidden("The host has locked this game against new players. You can still watch.")


def _make_room(roster: Roster, capacity: int, spare: int | None, *, always: bool = False) -> None:
    if len(roster.seats) < capacity:
        return
    if spare is not None and spare in roster.seats:
        del roster.seats[spare]
    elif not always:
        raise RateLimited(
            sentence("All {seats} seats are taken. You can still watch.", seats=capacity)
        )


def _remove(roster: Roster, seat: Seat, play_key: str) -> None:
    if seat.host:
        raise Forbidden("A host cannot be removed: the host key would let them back in.")
    del roster.seats[seat.id]
    if seat.key is not None and not seat.was_admitted:  # Only such a player knows the invite.
        roster.play_key = play_key
