"""Keys and seats: the key decides the role, and the token the seat."""

import hashlib
from hmac import compare_digest

from cosweep.core.errors import Forbidden, NotFound, RateLimited
from cosweep.game.entries import Invite, Join, Lock, Remove, Rename, Roster, RosterEvent, Seat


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
    if roster.locked and seat is None:
        raise Forbidden("The host has locked this game against new players. You can still watch.")


def change(roster: Roster, event: RosterEvent) -> None:
    match event:
        case Join():
            _join(roster, event)
        case Rename(player, name):
            _find(roster, player).name = name
        case Lock(on):
            roster.locked = on
        case Remove(player, play_key):
            _remove(roster, _find(roster, player), play_key)
        case Invite(play_key):
            roster.play_key = play_key
    roster.revision += 1


def _find(roster: Roster, player: int) -> Seat:
    if player not in roster.seats:
        raise NotFound(f"Player {player} has no seat in this game.")
    return roster.seats[player]


def _join(roster: Roster, event: Join) -> None:
    seat = seat_of(roster, event.token)
    host = event.key is not None and is_host(roster, event.key)
    if event.key is not None:
        check_admission(roster, event.key, seat)
    if seat is None and len(roster.seats) >= event.capacity:
        if event.spare is not None and event.spare in roster.seats:
            del roster.seats[event.spare]
        elif not host:
            raise RateLimited(f"All {event.capacity} seats are taken. You can still watch.")
    if seat is None:
        roster.last_seat += 1
    player = seat.id if seat else roster.last_seat
    roster.seats[player] = Seat(player, event.name, host, event.bot, event.token, event.key)


def _remove(roster: Roster, seat: Seat, play_key: str) -> None:
    if seat.host:
        raise Forbidden("A host cannot be removed: the host key would let them back in.")
    del roster.seats[seat.id]
    if seat.token is not None:
        roster.play_key = play_key
