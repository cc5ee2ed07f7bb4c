"""Readers that fall behind, stall or vanish, and the server's own end."""

import contextlib
import json
import re
import socket

import pytest
from websockets.frames import Opcode

from tests.support.processes import Cosweep, Redis
from tests.support.raw import RawSocket
from tests.support.waiting import PATIENCE, eventually

HUGE = {"rows": 1000, "cols": 1000, "mines": 200_000, "lives": 1000}


async def metric(visit, name):
    found = re.search(rf"^{re.escape(name)} (\S+)", (await visit.http.get("/metrics")).text, re.M)
    return float(found[1]) if found else 0


async def bury(host):
    """Send everyone more than the system's buffers hold."""
    for _ in range(12):
        assert await host.new_round() is None


async def test_a_reader_that_stalls_is_dropped_while_the_game_goes_on(limited_process, transport):
    visit = await limited_process(env=transport, stall_seconds=2)
    game = await visit.create(**HUGE)
    host = await game.host()
    with await RawSocket.open(game):
        await bury(host)
        await eventually(lambda: metric(visit, 'cosweep_drops_total{reason="stalled"}'))
        await host.hears("presence", watchers=0)
    assert await host.reveal(0, 0) is None
    assert await metric(visit, "cosweep_sockets") == 1


async def test_a_reader_that_is_behind_skips_what_it_missed(limited_process, transport):
    game = await (await limited_process(env=transport, stall_seconds=100)).create(**HUGE)
    host = await game.host()
    with await RawSocket.open(game) as slow:
        await bury(host)
        for col in range(200):
            await host.flag(0, col)
        told = []
        while not told or told[-1].get("seq") != host["seq"]:
            opcode, payload = await slow.read()
            told += [json.loads(payload)] if opcode == Opcode.TEXT else []
    assert told[-1]["board"] == host["board"]
    assert len([message for message in told if "seq" in message]) < 12


async def test_a_client_that_answers_no_ping_is_dropped_and_an_idle_one_is_not(
    limited_process, transport
):
    game = await (await limited_process(env=transport, keepalive_seconds=1)).create()
    ada = await game.player()
    with await RawSocket.open(game) as mute:
        await ada.hears("presence", watchers=1)
        await mute.next(Opcode.PING)
        await ada.hears("presence", watchers=0)
    assert await ada.reveal(0, 0) is None


async def test_sigterm_sends_players_away_and_waits_for_no_stalled_reader(
    limited_process, transport
):
    visit = await limited_process(env=transport, stall_seconds=1000)
    game = await visit.create(**HUGE)
    host = await game.host()
    with await RawSocket.open(game):
        await bury(host)
        visit.server.process.terminate()
        assert await host.closed() == (1012, None)
        assert visit.server.terminate() == 0


@pytest.mark.parametrize("body", [b"{", b"{}"], ids=["for its body", "for the store"])
def test_sigterm_hangs_up_on_a_request_that_still_waits(tmp_path, body):
    head = b"POST /api/games HTTP/1.1\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
    with (
        Redis(tmp_path) as redis,
        Cosweep(tmp_path, redis_url=redis.url) as server,
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as visitor,
        redis.frozen(),
    ):
        visitor.sendall(head)
        assert b"100 Continue" in visitor.recv(1024)
        visitor.sendall(body)
        assert server.terminate() == 0
        with contextlib.suppress(ConnectionResetError):
            assert not visitor.recv(1024).startswith(b"HTTP/1.1 500")
        assert "Traceback" not in server.log


async def test_hanging_up_on_pipelined_requests_causes_no_traceback(limited_process):
    visit = await limited_process()
    game = await visit.create(**HUGE)
    with socket.create_connection(("127.0.0.1", visit.server.port), PATIENCE) as visitor:
        visitor.sendall(f"GET /api/games/{game.id} HTTP/1.1\r\n\r\n".encode() * 30)
        assert visitor.recv(12) == b"HTTP/1.1 200"
        assert visit.server.terminate() == 0
    assert "Traceback" not in visit.server.log
