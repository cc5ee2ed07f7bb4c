"""Hints: counted in the log, then worked out beside the actor from the visible board alone."""

import time

from cosweep import protocol
from cosweep.core.errors import RateLimited
from cosweep.core.geometry import Cell
from cosweep.core.sentences import wording
from cosweep.game.entries import Hinted
from cosweep.live.commands.moves import clip_deal
from cosweep.live.fanout.connection import Connection
from cosweep.live.room import Room
from cosweep.protocol import describe
from cosweep.solver.hints import Hint
from cosweep.solver.hints import hint as find_hint
from cosweep.solver.position import InvalidPosition


async def hint(room: Room, connection: Connection, command: protocol.Hint) -> None:
    near = room.presence.cursor(connection.seat)
    if command.row is not None and command.col is not None:
        room.state.check_deal(command.deal)
        size = room.state.round.size
        near = size.cell(size.index(command.row, command.col))
    room.services.solver.check_room(connection.address)
    await room.record(Hinted(connection.seat, clip_deal(command.deal)))
    room.shares.start_for(connection, _advise(room, connection, command, near))


async def _advise(
    room: Room, connection: Connection, command: protocol.Hint, near: Cell | None
) -> None:
    state, settings = room.state, describe.settings(room.state)
    deal, rows = state.deal, state.round_of(state.team_of(connection.player)).rows()
    protected = settings.first_click != "any"
    try:
        found = await room.services.solver.run(
            connection.address,
            find_hint,
            rows,
            settings.mines,
            near,
            flags=settings.flags,
            protected=protected,
            simplest=command.simplest,
        )
    except (RateLimited, InvalidPosition) as trouble:
        found = Hint("none", None, None, (), trouble.args[0])
    row, col = found.cell or (None, None)
    room.broadcaster.serve(connection, time.monotonic())  # the ack comes first
    connection.send(
        protocol.Advice(
            id=command.id,
            deal=deal,
            kind=found.kind,
            row=row,
            col=col,
            risk=found.risk,
            because=list(found.because),
            reason=str(found.reason),
            **wording(found.reason),
        )
    )
