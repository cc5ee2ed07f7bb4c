"""The client against a healthy server."""

import asyncio
import socket

import numpy as np
import pytest

from cosweep.client import Closed, Refused, Unreachable, create, join
from cosweep.client.line import MAX_IN_FLIGHT
from cosweep.client.updates import MAX_BACKLOG
from tests.support.peers import Visit
from tests.support.processes import free_port
from tests.support.raw import frame
from tests.support.waiting import eventually

LAYOUT = "*...\n....\n...*"


@pytest.fixture
async def game(server):
    return await create(server.url, layout=LAYOUT)


async def refusal(command):
    with pytest.raises(Refused) as refused:
        await command
    return refused.value.code


async def test_the_link_decides_the_role(game):
    async with (
        join(game.host_url, name="Ada") as host,
        join(game.play_url, name="Robot", bot=True) as player,
        join(game.watch_url) as watcher,
    ):
        assert [one.role for one in (host, player, watcher)] == ["host", "player", "watcher"]
        seats = [(seat.id, seat.name, seat.bot) for seat in watcher.board.players]
        assert seats == [(host.player, "Ada", False), (player.player, "Robot", True)]
        assert await refusal(watcher.reveal(0, 3)) == "forbidden"


async def test_each_move_shows_on_the_board_when_it_returns(game):
    async with join(game.play_url) as client:
        board = client.board
        await client.reveal(0, 1)
        await client.flag(0, 0)
        assert (board[0, 0], board.mines_left, board.owners) == ("F", 1, {0: client.player})
        await client.chord(0, 1)
        assert board.rows() == ["F100", "1111", "####"]
        await client.flag(0, 0, on=False)
        assert (board[0, 0], board.owners) == ("#", {})
        await client.reveal(*np.array([2, 0]))
        assert (board.status, board.safe_left) == ("won", 0)
        assert board.started_at <= board.ended_at
        assert board.result.tallies[0].cells == 10


async def test_a_refusal_carries_its_code_and_play_goes_on(game):
    async with join(game.play_url) as client:
        first_deal = client.board.deal
        assert await refusal(client.chord(3, 0)) == "out_of_bounds"
        assert await refusal(client.reveal(0.5, 0)) == "bad_message"
        await client.reveal(0, 1)
        assert await refusal(client.reveal(0, 0, deal=first_deal)) == "stale"
        assert await refusal(client.new_round()) == "forbidden"
        await client.reveal(0, 0)
        assert await refusal(client.flag(2, 3)) == "game_over"
        assert await refusal(client.hint()) == "game_over"


async def test_a_chord_is_stale_if_its_flags_change_on_the_way(game):
    async with join(game.play_url) as client:
        await client.reveal(0, 1)
        _, code = await asyncio.gather(client.flag(1, 0), refusal(client.chord(0, 1)))
        assert (code, client.board.status) == ("stale", "ongoing")


async def test_a_new_round_replaces_the_board(game):
    async with join(game.host_url) as host:
        await host.new_round(rows=2, cols=3, mines=1)
        assert (host.board.round, host.board.rows()) == (2, ["###", "###"])
        assert await refusal(host.new_round(colour="red")) == "invalid_settings"


async def test_a_hint_names_a_cell_and_its_proof(game):
    async with join(game.play_url) as client:
        await client.reveal(0, 3)
        advice = await client.hint(near=(2, 2))
        assert (advice.kind, LAYOUT.split()[advice.row][advice.col]) == ("safe", ".")
        assert {client.board[cell] for cell in advice.because} == {"1"}


async def test_updates_tell_a_teammates_move_and_end_on_leaving(game):
    async with join(game.play_url) as mover, join(game.watch_url) as watcher:
        updates = watcher.updates()
        assert (await anext(updates)).kind == "snapshot"
        await mover.flag(1, 2)
        move = await anext(update async for update in updates if update.kind == "diff")
        assert (move.cells, move.by) == ([(6, "F")], [mover.player])
        await mover.point(2, 1)
        await eventually(lambda: watcher.board.presence.cursors == [(mover.player, 2, 1)])
    assert {update.kind async for update in updates} <= {"presence"}
    with pytest.raises(Closed, match="has left"):
        await mover.reveal(0, 3)


async def test_a_reader_far_behind_gets_a_snapshot_in_place_of_the_backlog(game):
    async with join(game.play_url) as client:
        updates = client.updates()
        await anext(updates)
        for turn in range(MAX_BACKLOG + 1):
            await client.flag(0, 0, on=turn % 2 == 0)
    kinds = [update.kind async for update in updates]
    assert kinds[0] == "snapshot"
    assert len(kinds) <= MAX_BACKLOG


async def test_many_commands_at_once_leave_every_mirror_like_the_server(server):
    async with Visit(server.url) as visit:
        game = await visit.create(rows=30, cols=30, mines=150, lives=900, seed=1)
        url = game.created["play_url"]
        async with join(url) as one, join(url) as other:
            await one.reveal(15, 15)
            await eventually(lambda: other.board.deal == one.board.deal)
            cells = [divmod(index, 30) for index in range(MAX_IN_FLIGHT * 3)]
            await asyncio.gather(
                *(move(*cell) for cell in cells for move in (one.reveal, other.flag))
            )
            truth = await game.snapshot()
            await eventually(lambda: one.board.seq == other.board.seq == truth["seq"])
        for board in (one.board, other.board):
            assert "".join(board.rows()) == truth["board"]
            assert (board.owners, board.lives) == (dict(truth["owners"]), truth["lives"])


async def test_the_largest_board_arrives_whole(server):
    game = await create(server.url, rows=1000, cols=1000, mines=0)
    async with join(game.play_url) as client:
        await client.reveal(0, 0)
        assert client.board.cells == b"0" * 1_000_000


async def test_a_name_in_a_broken_encoding_still_joins(game):
    async with join(game.play_url, name="Zo\udceb") as client:
        assert client.board.players[0].name == "Zo?"


async def test_a_wrong_key_or_game_is_closed_with_the_servers_reason(game):
    absent = game.watch_url.replace(game.id, "x" * len(game.id))
    for url, code in ((f"{game.watch_url}#wrong", "forbidden"), (absent, "not_found")):
        with pytest.raises(Closed) as closed:
            async with join(url):
                pass
        assert closed.value.code == code


async def test_bad_settings_are_refused_by_name(server):
    with pytest.raises(Refused, match="lives") as refused:
        await create(server.url, lives=0)
    assert refused.value.code == "invalid_settings"


async def test_an_absent_server_is_unreachable():
    host = f"127.0.0.1:{free_port()}"
    with pytest.raises(Unreachable, match=host):
        await create(f"http://{host}")
    with pytest.raises(Unreachable, match=host):
        async with join(f"http://{host}/g/abc"):
            pass


async def test_settings_may_be_numpys_integers(game):
    made = await create(game.watch_url.partition("/g/")[0], lives=np.int64(3))
    async with join(made.watch_url) as client:
        assert client.board.lives == 3


async def test_a_socket_that_closes_with_bytes_still_to_send_comes_back(game):
    async with join(game.play_url) as client:
        transport = client._channel._pending.connection._socket.transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
        transport.write(frame(b" " * 3_000_000))
        transport.close()
        await eventually(
            lambda: client._channel._pending.connection._socket.transport is not transport
        )
        await client.reveal(0, 1)
        assert client.board[0, 1] == "1"
