"""The signals that show in the presence."""

from cosweep import protocol
from cosweep.core.geometry import Cell
from cosweep.live.fanout.connection import Connection
from cosweep.live.room import Room


def cursor(room: Room, connection: Connection, signal: protocol.Cursor) -> None:
    if signal.row is None or signal.col is None:
        room.presence.point(connection.seat, None)
    elif room.state.round.size.holds(signal.row, signal.col):
        room.presence.point(connection.seat, Cell(signal.row, signal.col))


def ping(room: Room, connection: Connection, signal: protocol.Ping) -> None:
    if room.state.round.size.holds(signal.row, signal.col):
        room.presence.ping(connection.seat, Cell(signal.row, signal.col))


def idle(room: Room, connection: Connection, signal: protocol.Idle) -> None:
    seat = room.state.roster.seats.get(connection.seat)
    if seat is not None and seat.bot:
        room.presence.idle(seat.id, signal.reason)
