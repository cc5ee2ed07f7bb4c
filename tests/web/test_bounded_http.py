"""HTTP connections: their heads, their number, and offers to upgrade."""

import asyncio
import contextlib
import json

import pytest

from cosweep.web.config import Config
from cosweep.web.transports import bounded_http
from cosweep.web.transports.uvicorn_setup import uvicorn_config
from tests.support.inprocess import serve
from tests.support.peers import Visit
from tests.support.waiting import PATIENCE, eventually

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


@pytest.mark.parametrize(
    "framing",
    [b"Content-Length: 23\r\n\r\n%s", b"Transfer-Encoding: chunked\r\n\r\n17\r\n%s\r\n0\r\n\r\n"],
    ids=["a length", "chunks"],
)
@pytest.mark.parametrize("late", [0, 20], ids=["with the head", "after it"])
async def test_a_post_that_offers_h2c_keeps_its_body(url, framing, late):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n"
    post = b"POST /api/games HTTP/1.1\r\nHost: a\r\n" + offer + framing % b'{"difficulty":"expert"}'
    reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
    with contextlib.closing(writer):
        async with Visit(url) as visit, asyncio.timeout(PATIENCE):
            for _ in range(2):
                writer.write(post[: len(post) - late])
                await visit.http.get("/healthz")
                writer.write(post[len(post) - late :])
                game = json.loads((await reader.readuntil(b"}")).partition(b"\r\n\r\n")[2])["id"]
                shown = (await visit.http.get(f"/api/games/{game}")).json()
                assert shown["settings"]["difficulty"] == "expert"


def test_an_idle_connection_outlasts_a_routers_ninety_seconds():
    assert uvicorn_config("app", Config(), log_config=None).timeout_keep_alive > 90


async def test_an_idle_connection_outlives_the_time_for_a_head(url):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
    with contextlib.closing(writer):
        for _ in range(2):
            writer.write(WHOLE)
            assert b"200 OK" in await reader.readuntil(b"}")
            assert await answer_to(url, b"") == b""


async def test_too_many_pipelined_requests_end_their_connection(url):
    assert (await answer_to(url, WHOLE * 1000)).count(b"200 OK") <= bounded_http.MAX_PIPELINED


async def test_an_address_has_only_so_many_http_connections(tmp_path):
    async with serve(data=tmp_path, rate_limits=True, address_http_connections=1) as url:
        async with Visit(url) as visit:
            await visit.http.get("/healthz")
            assert b"too many HTTP connections" in await answer_to(url, b"")

        async def there_is_room():
            return b"200 OK" in await answer_to(url, WHOLE[:-2] + b"Connection: close\r\n\r\n")

        await eventually(there_is_room)


async def test_a_request_stops_when_its_caller_hangs_up(tmp_path):
    began, stopped = asyncio.Event(), asyncio.Event()

    async def never_answer(*_):
        began.set()
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    async def open_store(config):
        store = await config.open_store()
        store.log.read_range = never_answer
        return store

    async with serve(data=tmp_path, open_store=open_store) as url, Visit(url) as visit:
        game = await visit.create("*.")
        await (await game.host()).reveal(0, 0)
        asking = asyncio.create_task(visit.http.get(f"/api/games/{game.id}/rounds/1"))
        await eventually(began.is_set)
        asking.cancel()
        await eventually(stopped.is_set)
