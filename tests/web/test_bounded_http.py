"""A request's head has a time and a size."""

import asyncio
import contextlib

import pytest

from cosweep.web.transports import bounded_http
from tests.support.inprocess import serve
from tests.support.peers import Visit
from tests.support.waiting import PATIENCE

WHOLE = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"


@pytest.fixture
async def url(tmp_path):
    async with serve(data=tmp_path, head_seconds=1) as url:
        yield url


async def answer_to(url, *parts):
    """All that the server says before it hangs up. Each part follows the answer to the last."""
    reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
    said = b""
    with contextlib.closing(writer), contextlib.suppress(ConnectionError):
        async with asyncio.timeout(PATIENCE):
            for part in parts[:-1]:
                writer.write(part)
                said += await reader.readuntil(b"}")
            writer.write(parts[-1])
            said += await reader.read()
    return said


@pytest.mark.parametrize("parts", [[b""], [WHOLE[:-2]], [WHOLE, b"\r\n"], [WHOLE, b"GET /"]])
async def test_a_head_that_never_ends_is_cut_off(url, parts):
    assert (await answer_to(url, *parts)).count(b"200 OK") == len(parts) - 1


async def test_a_head_that_is_too_long_is_refused(url):
    head = WHOLE[:-2] + b"Cookie: " + b"x" * bounded_http.MAX_HEAD_BYTES
    assert b"head may hold" in await answer_to(url, head)


async def test_a_socket_outlives_the_time_for_its_head(url):
    async with Visit(url) as visit:
        ada = await (await visit.create()).player()
        assert await answer_to(url, b"") == b""
        assert await ada.reveal(0, 0) is None
