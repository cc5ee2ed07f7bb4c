"""Finding room for a new seat, and a team for it. Both depend on who is online."""

from collections.abc import Collection, Container

from cosweep.game import entries
from cosweep.game.entries import Seat
from cosweep.live.features.knocks import Knocks
from cosweep.live.room import Room


async def add_seat(room: Room, event: entries.Join | entries.Admit) -> None:
    """Store a seat that the host gives. Raises its refusal, or `NotReady`."""
    absent, last_seat = absentees(room, room.state.mode.entrants()), room.state.roster.last_seat
    await room.record(event)
    await place_newcomers(room, last_seat, absent)


def spare_seats(room: Room, wanted: int, returning: Container[int] = ()) -> list[Seat]:
    """Seats to give away, if there is no room for `wanted` more: the least missed first.

    Raises `NotReady` while other processes are asked who is online.
    """
    seats = room.state.roster.seats
    if not wanted or len(seats) + wanted <= room.limits.players_per_game:
        return []
    people = {seat.id for seat in seats.values() if seat.token and seat.id not in returning}
    gone, points = room.presence.confirm_absent(people), room.state.all_points()
    return sorted(
        (seats[id] for id in gone),
        key=lambda s: (s.host, not s.is_open, s.id in points, points.get(s.id, 0), s.id),
    )


def take_spare(spares: list[Seat], *, only_open: bool = False) -> int | None:
    """Take the first suitable seat out of `spares`, and return its id."""
    if spares and (spares[0].is_open or not only_open):  # Open seats sort first.
        return spares.pop(0).id
    return None


def absentees(room: Room, players: set[int], arriving: Collection[int] = ()) -> set[int]:
    """Those of these players who do not count towards a team's size. Raises `NotReady`."""
    expected = {*arriving, *room.feature(Knocks).on_their_way, *room.state.server_bots}
    return room.presence.confirm_absent(players - expected)


async def place_newcomers(room: Room, after_seat: int, absent: Container[int]) -> None:
    """Move the seats made since `after_seat` to the teams with the fewest players online.

    `apply` has put them in the teams with the fewest seats, since it cannot know who is online.
    """
    newcomers = range(after_seat + 1, room.state.roster.last_seat + 1)
    if absent and (moves := room.state.mode.rebalance(newcomers, absent)):
        await room.journal.append([entries.SetTeam(*move) for move in moves.items()])
