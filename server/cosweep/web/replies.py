"""JSON replies, short and long, and the one shape of every error."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Mapping

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from cosweep.core.errors import Refusal
from cosweep.core.sentences import sentence
from cosweep.protocol import Failure, Problem, encode
from cosweep.protocol.errors import HTTP_STATUS, explanation
from cosweep.store.errors import StoreError
from cosweep.web.state import address_of, app_state

_JSON_HEADERS = {"Content-Type": "application/json", "Cache-Control": "no-store"}
SLICE_BYTES = 64 * 1024
_STREAM_BYTES = 384 * 1024  # a compressor, and a slice on its way


def reply(content: object, status: int = 200) -> Response:
    """Bytes are taken to be JSON already."""
    body = content if isinstance(content, bytes) else encode(content)
    return Response(body, status, _JSON_HEADERS)


def failure(code: str, said: str | Refusal, status: int | None = None) -> Response:
    response = reply(
        Failure(Problem(**explanation(code, said))), status or HTTP_STATUS.get(code, 400)
    )
    if response.status_code in (429, 503):
        response.headers["Retry-After"] = "2"
    return response


class StreamedReply(Response):
    """A long reply, sent no faster than it is read, and counted against its address meanwhile.

    An error before the first piece is an error reply.
    """

    def __init__(
        self,
        request: Request,
        pieces: AsyncGenerator[bytes, None],
        headers: Mapping[str, str] = _JSON_HEADERS,
    ) -> None:
        self._head = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
        self._buffers = app_state(request).quotas.buffers
        self._address = address_of(request)
        self._pieces = pieces

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with contextlib.aclosing(self._pieces) as pieces:
            piece = await anext(pieces)
            with self._buffers.hold(self._address, _STREAM_BYTES + len(piece)) as lease:
                await send({"type": "http.response.start", "status": 200, "headers": self._head})
                # Past the headers, a reply that is cut short is the only way to tell of a fault.
                with contextlib.suppress(Refusal, StoreError):
                    while piece:
                        await _send_slices(piece, send)
                        piece = await anext(pieces, b"")
                        lease.resize(_STREAM_BYTES + len(piece))
                    await send({"type": "http.response.body"})


async def _send_slices(piece: bytes, send: Send) -> None:
    for start in range(0, len(piece), SLICE_BYTES):
        body = piece[start : start + SLICE_BYTES]
        await send({"type": "http.response.body", "body": body, "more_body": True})
        await asyncio.sleep(0)


def sized_reply(
    request: Request, body: bytes, headers: Mapping[str, str] = _JSON_HEADERS
) -> Response:
    """For a body that may be long."""

    async def whole() -> AsyncGenerator[bytes, None]:
        yield body

    if len(body) <= SLICE_BYTES:
        return Response(body, 200, headers)
    return StreamedReply(request, whole(), headers)


async def explain(_: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return failure(error.code, error)
    if isinstance(error, HTTPException):
        if error.status_code == 405:
            response = failure("bad_message", "This address does not take that method.", 405)
            response.headers.update(error.headers or {})
            return response
        return failure("not_found", sentence("There is nothing at this address."))
    # A store's own words may name its host.
    return failure(
        "unavailable", sentence("The server cannot reach its store. Try again in a moment.")
    )


HANDLERS = dict.fromkeys((Refusal, HTTPException, StoreError), explain)
