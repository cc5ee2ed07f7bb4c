"""JSON in and out of HTTP, and the one shape of every error."""

import asyncio
import codecs
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from cosweep.core.errors import Refusal
from cosweep.protocol import BadMessage, Failure, Problem, encode
from cosweep.protocol.errors import HTTP_STATUS, TooLarge
from cosweep.store.errors import StoreError

BODY_SECONDS = 60
JSON = "application/json"


def reply(content: object, status: int = 200) -> Response:
    """Bytes are taken to be JSON already."""
    body = content if isinstance(content, bytes) else encode(content)
    return Response(body, status, {"Cache-Control": "no-store"}, JSON)


def failure(code: str, message: str, status: int | None = None) -> Response:
    response = reply(Failure(Problem(code, message)), status or HTTP_STATUS.get(code, 400))
    if response.status_code in (429, 503):
        response.headers["Retry-After"] = "2"
    return response


async def read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    declared = request.headers.get("content-length", "")
    too_large = TooLarge(f"The body may hold {limit:,} bytes at most.")
    if declared.isdecimal() and (len(declared) > 15 or int(declared) > limit):
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise BadMessage(f"The whole body must arrive within {BODY_SECONDS} seconds.") from None
    return bytes(body)


async def read_json(request: Request, limit: int) -> Any:
    """An empty body counts as an empty object, and a saved file may start with a BOM."""
    body = (await read_body(request, limit)).removeprefix(codecs.BOM_UTF8)
    try:
        return msgspec.json.decode(body.strip() or b"{}")
    except RecursionError:
        raise BadMessage("The body is nested too deeply.") from None
    except (ValueError, msgspec.MsgspecError) as error:
        raise BadMessage(f"The body is not valid JSON: {error!s:.200}.") from None


async def explain(_: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return failure(error.code, str(error))
    if isinstance(error, HTTPException):
        if error.status_code == 405:
            response = failure("bad_message", "This address does not take that method.", 405)
            response.headers.update(error.headers or {})
            return response
        return failure("not_found", "There is nothing at this address.")
    # A store's own words may name its host.
    return failure("unavailable", "The server cannot reach its store. Try again in a moment.")


HANDLERS = dict.fromkeys((Refusal, HTTPException, StoreError), explain)
