"""Routes for finished rounds: their list, records and reviews, and their boards as files."""

import contextlib
import zlib
from collections.abc import AsyncGenerator

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.core.errors import NotFound
from cosweep.core.sentences import sentence
from cosweep.formats import write_grid, write_mbf
from cosweep.live.room import Room
from cosweep.protocol import encode
from cosweep.protocol.errors import Ongoing, TooLarge
from cosweep.protocol.records import Rounds
from cosweep.replay import review, secrecy
from cosweep.replay.reading import list_rounds
from cosweep.replay.records import RoundRecords
from cosweep.runtime import costs
from cosweep.web.games import asked_team
from cosweep.web.replies import StreamedReply, reply, sized_reply
from cosweep.web.state import address_of, app_state, room_of, spend


async def show_rounds(request: Request) -> Response:
    return reply(Rounds(list_rounds((await room_of(request)).state)))


async def show_round(request: Request) -> Response:
    team = asked_team(request)
    return StreamedReply(request, _record_json(request, await room_of(request), team))


async def download_board(request: Request) -> Response:
    form = request.path_params["form"]
    if form not in ("txt", "mbf"):
        raise NotFound("A board downloads as board.txt or board.mbf.")
    room = await room_of(request)
    with _reading(request, room) as records:
        await _pay_to_send(request, records.past.rows * records.past.cols)
        minefield = await records.minefield()
    if minefield is None:
        raise NotFound("This round ended before its first reveal, so it has no mines.")
    _check_not_secret(records, room)
    name = f"cosweep-round-{records.past.round}.{form}"
    if form == "txt":
        body, kind = write_grid(minefield).encode(), "text/plain; charset=utf-8"
    else:
        body, kind = write_mbf(minefield), "application/octet-stream"
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}
    return sized_reply(request, body, headers)


async def show_review(request: Request) -> Response:
    """Every dig's grade or, given a move, the odds just before it."""
    team, room = asked_team(request), await room_of(request)
    with _reading(request, room) as records:
        await records.minefield()
        _check_not_secret(records, room)
        if records.past.rows * records.past.cols > review.MAX_CELLS:
            raise TooLarge(
                sentence("Boards of over {most:,} cells are not reviewed.", most=review.MAX_CELLS)
            )
        team = await records.team(team)
        reviewer = review.Reviewer(room.services, records, team, address_of(request))
        move = request.path_params.get("move")
        body = await (reviewer.review() if move is None else reviewer.odds(_number(move)))
    await _pay_to_send(request, len(body))
    return sized_reply(request, body)


def _check_not_secret(records: RoundRecords, room: Room) -> None:
    if secrecy.mines_are_secret(records, room.state):
        raise Ongoing("This round's mines are in play again, so they are still secret.")


async def _record_json(
    request: Request, room: Room, team: int | None
) -> AsyncGenerator[bytes, None]:
    buffers = app_state(request).quotas.buffers
    with _reading(request, room) as records, contextlib.ExitStack() as held:
        start, counted = b'{"moves":[', False
        async for chunk in records.moves(team):
            if records.size and not counted:
                # A slow reader keeps the record in memory after the cache has let it go.
                held.enter_context(buffers.hold(address_of(request), records.size, key=records))
                counted = True
            await _pay_to_send(request, chunk.size)
            yield start + zlib.decompress(chunk.data)
            start = b""
        record = await records.record(team)
        await _pay_to_send(request, records.past.rows * records.past.cols)
        if secrecy.mines_are_secret(records, room.state):
            record = secrecy.without_mines(record)
        elif minefield := await records.minefield():
            record = replace(record, layout=write_grid(minefield))
        record = replace(record, players=secrecy.without_erased_names(record.players, room.state))
    yield start + b"]," + encode(record)[1:]


def _reading(request: Request, room: Room) -> contextlib.AbstractContextManager[RoundRecords]:
    round = _number(request.path_params["round"])
    return RoundRecords.reading(room.services, room.game, room.state, round, address_of(request))


def _number(text: str) -> int:
    """-1, which names no round and no move, unless the text is a number."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 16 else -1


async def _pay_to_send(request: Request, size: int) -> None:
    await spend(request, size * costs.SENT_BYTE)


ROUTES = [
    Route("/api/games/{game}/rounds", show_rounds),
    Route("/api/games/{game}/rounds/{round}", show_round),
    Route("/api/games/{game}/rounds/{round}/board.{form}", download_board),
    Route("/api/games/{game}/rounds/{round}/review", show_review),
    Route("/api/games/{game}/rounds/{round}/review/{move}", show_review),
]
