"""Routes for finished rounds: their list, their replays and their boards as files."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from cosweep.core.errors import NotFound, RateLimited, Refusal
from cosweep.formats import write_grid, write_mbf
from cosweep.protocol import encode
from cosweep.protocol.records import RoundListing, Rounds
from cosweep.replay.replay import Replay
from cosweep.store.errors import StoreError
from cosweep.web.games import charge_heavy
from cosweep.web.replies import JSON, reply
from cosweep.web.state import AppState, app_state

QUEUE_SECONDS = 5
CHUNK_BYTES = 256 * 1024


async def list_rounds(request: Request) -> Response:
    room = await app_state(request).registry.room(request.path_params["game"])
    rounds = [
        RoundListing(*(getattr(past, field) for field in RoundListing.__struct_fields__))
        for past in reversed(room.state.finished_rounds())
    ]
    return reply(Rounds(rounds))


class _Streamed(Response):
    """A replay, sent as it is played. An error before the first chunk is an error reply."""

    def __init__(self, shared: AppState, replay: Replay) -> None:
        self._shared, self._replay = shared, replay

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(b"content-type", JSON.encode()), (b"cache-control", b"no-store")]
        async with _turn(self._shared):
            chunks = self._chunks()
            chunk = await anext(chunks)
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            # Past the headers, a reply that is cut short is the only way left to tell of a fault.
            with contextlib.suppress(TimeoutError, Refusal, StoreError):
                while chunk:
                    async with asyncio.timeout(self._shared.config.limits.stall_seconds):
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    chunk = await anext(chunks, b"")
                await send({"type": "http.response.body"})

    async def _chunks(self) -> AsyncIterator[bytes]:
        text, comma = bytearray(b'{"moves":['), b""
        async for moves in self._replay.moves():
            if moves:
                text += comma + encode(moves)[1:-1]
                comma = b","
            if len(text) > CHUNK_BYTES:
                yield bytes(text)
                text.clear()
        yield bytes(text) + b"]," + encode(await self._replay.record())[1:]


async def show_round(request: Request) -> Response:
    return _Streamed(app_state(request), await _find(request))


async def download_board(request: Request) -> Response:
    form = request.path_params["form"]
    if form not in ("txt", "mbf"):
        raise NotFound("A board downloads as board.txt or board.mbf.")
    replay = await _find(request)
    async with _turn(app_state(request)):
        async for _ in replay.moves():
            if replay.minefield is not None:
                break
    if replay.minefield is None:
        raise NotFound("This round ended before its first reveal, so it has no mines.")
    name = f"cosweep-round-{int(request.path_params['round'])}.{form}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    if form == "txt":
        return Response(write_grid(replay.minefield), 200, headers, "text/plain")
    return Response(write_mbf(replay.minefield), 200, headers, "application/octet-stream")


async def _find(request: Request) -> Replay:
    charge_heavy(request)
    room = await app_state(request).registry.room(request.path_params["game"])
    number = request.path_params["round"]
    usable = number.isascii() and number.isdecimal() and len(number) < 16
    return Replay(
        room.services.store,
        room.services.solver,
        room.game,
        room.state,
        int(number) if usable else 0,
    )


@contextlib.asynccontextmanager
async def _turn(shared: AppState) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(QUEUE_SECONDS):
            await shared.replays.acquire()
    except TimeoutError:
        raise RateLimited("Too many replays are being read: wait a moment.") from None
    try:
        yield
    finally:
        shared.replays.release()


ROUTES = [
    Route("/api/games/{game}/rounds", list_rounds),
    Route("/api/games/{game}/rounds/{round}", show_round),
    Route("/api/games/{game}/rounds/{round}/board.{form}", download_board),
]
