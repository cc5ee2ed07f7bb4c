"""Reading a request's body, within its address's shares of memory and work."""

import asyncio
import codecs
import contextlib
from collections.abc import AsyncIterator
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect, Request

from cosweep.core.sentences import sentence
from cosweep.protocol.errors import BadMessage, TooLarge
from cosweep.runtime import costs
from cosweep.runtime.pools import Lease
from cosweep.runtime.quotas import SMALL_BYTES
from cosweep.web import json_guard
from cosweep.web.state import address_of, app_state

BODY_SECONDS = 60


@contextlib.asynccontextmanager
async def read_body(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The body, with its parsing paid for. Its memory is counted until the block ends."""
    quotas, address = app_state(request).quotas, address_of(request)
    with quotas.buffers.hold(address, 0) as lease:
        body = await _receive(request, limit, lease)
        if len(body) > SMALL_BYTES:
            await quotas.spend(address, len(body) * costs.PARSED_BYTE)
        yield body


@contextlib.asynccontextmanager
async def read_json(request: Request, limit: int) -> AsyncIterator[Any]:
    """An empty body counts as an empty object, and a saved file may start with a BOM."""
    async with read_body(request, limit) as body:
        yield _decode(body.removeprefix(codecs.BOM_UTF8).strip() or b"{}")


async def _receive(request: Request, limit: int, lease: Lease) -> bytes:
    def make_room(size: int) -> None:
        if size > limit:
            raise TooLarge(sentence("The body may hold {limit:,} bytes at most.", limit=limit))
        if size > max(lease.amount, SMALL_BYTES):
            lease.resize(size)

    declared = request.headers.get("content-length", "")
    if declared.isdecimal():
        make_room(int(declared) if len(declared) < 16 else limit + 1)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                make_room(len(body) + len(chunk))
                body += chunk
    except (TimeoutError, ClientDisconnect):
        raise BadMessage(f"The whole body must arrive within {BODY_SECONDS} seconds.") from None
    return bytes(body)


def _decode(body: bytes) -> Any:
    try:
        json_guard.check_size(body)
        return msgspec.json.decode(body)
    except RecursionError:
        raise BadMessage("The body is nested too deeply.") from None
    except (ValueError, msgspec.MsgspecError) as error:
        raise BadMessage(f"The body is not valid JSON: {error!s:.200}.") from None
