"""What a socket may send, on the direct transport and on plain ASGI alike."""

import asyncio
import json

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Opcode

from tests.support.peers import Visit
from tests.support.processes import Cosweep
from tests.support.raw import RawSocket, frame

MESSAGE_BYTES = 4 * 2**20


@pytest.fixture(scope="module")
def served(tmp_path_factory, transport):
    env = transport | {"COSWEEP_HELLO_SECONDS": "2"}
    with Cosweep(tmp_path_factory.mktemp("served"), env=env) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
async def game(served):
    async with Visit(served.url) as visit:
        yield await visit.create("*..", "...", "..*")


@pytest.mark.parametrize(
    "first",
    ["", "{", b"{}", '{"type":"hello"}', '{"type":"hello","v":2}', '{"type":"clock"}', "[]"],
)
async def test_anything_but_a_good_hello_is_explained_and_closed(game, first):
    peer = await game.visit.connect(game.id)
    await peer.socket.send(first)
    assert await peer.closed() == (4400, "bad_message")


async def test_a_socket_that_never_says_hello_is_closed(game):
    peer = await game.visit.connect(game.id)
    assert await peer.closed() == (4400, "bad_message")
    assert "2 seconds" in peer.messages[0]["message"]


async def test_an_unusable_message_gets_an_error_and_the_connection_goes_on(game):
    ada = await game.player()
    unusable = [
        *("", "null", "7", "[]", "{}", "{", b"\x00", "[" * 100_000),
        '{"type":"reveal"}',
        '{"type":"reveal","id":"1","row":0,"col":0}',
        '{"type":"reveal","id":1e99,"row":0,"col":0}',
        '{"type":"rename","id":true,"name":"\\ud800"}',
        '{"type":"hello","v":1}',
    ]
    for message in unusable:
        await ada.socket.send(message)
    assert await ada.reveal(0, 1) is None
    errors = [(error["id"], error["code"]) for error in ada.heard("error")]
    assert errors == [(None, "bad_message")] * len(unusable)


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("reveal", {}, "row"),
        ("reveal", {"row": 0.5, "col": 0}, "row"),
        ("reveal", {"row": 0, "col": True}, "col"),
        ("flag", {"row": 0, "col": 0}, "on"),
        ("chord", {"row": 0, "col": 0, "marks": [0] * 9}, "marks"),
        ("dance", {}, "dance"),
    ],
)
async def test_a_bad_command_is_settled_by_an_error_that_names_its_cause(game, kind, fields, cause):
    ada = await game.player()
    assert await ada.ask(kind, **fields) == "bad_message"
    assert cause in ada.errors[1]["message"]


async def test_a_command_whose_id_does_not_rise_is_not_played(game):
    ada = await game.player()
    await ada.reveal(0, 1)
    await ada.say("reveal", id=1, row=0, col=0)
    await ada.hears("error", id=None, code="bad_message")
    assert (await game.snapshot())["status"] == "ongoing"


async def test_commands_may_follow_the_hello_at_once_and_carry_unknown_fields(game):
    ada = await game.knock(key=game.created["play_key"], mood="keen")
    assert await ada.reveal(0, 1, mood="keen") is None
    assert ada.rows[0] == "#1#"


async def test_more_commands_than_the_queue_holds_are_all_settled_in_order(game):
    ada = await game.player()
    for turn in range(6001):
        last = await ada.send("flag", row=1, col=1, on=turn % 2 == 0)
    await ada.outcome(last)
    assert (ada.rows[1], ada.errors) == ("#F#", {})


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"compression": None},
        {"extensions": [ClientPerMessageDeflateFactory(server_max_window_bits=9)]},
    ],
    ids=["deflate", "plain", "small window"],
)
async def test_the_largest_layout_goes_in_and_its_board_comes_out(game, options):
    host = await game.visit.connect(game.id, **options)
    await host.say("hello", v=1, key=game.created["host_key"])
    await host.until(lambda: host.state)
    layout = "\r\n".join(["*" + "." * 999] * 1000)
    assert await host.new_round(settings={"layout": layout}) is None
    await host.reveal(0, 999)
    assert (host["status"], host.rows[500]) == ("won", "F3" + "0" * 998)


@pytest.mark.parametrize("compression", ["deflate", None])
async def test_a_message_over_the_limit_closes_its_socket_alone(game, compression):
    ada, bob = await game.player(), await game.visit.connect(game.id, compression=compression)
    await bob.say("hello", v=1)
    await bob.until(lambda: bob.state)
    sending = asyncio.create_task(bob.socket.send(" " * (MESSAGE_BYTES + 1)))
    code, _ = await bob.closed()
    await asyncio.gather(sending, return_exceptions=True)
    assert code in (1009, 1006)  # plain ASGI hangs up on the rest of the message
    assert await ada.reveal(0, 1) is None


async def test_a_message_in_fragments_with_a_ping_between_is_read_whole(game):
    text = json.dumps({"type": "reveal", "id": 1, "row": 0, "col": 1}).encode()
    with await RawSocket.open(game, key=game.created["play_key"]) as raw:
        await raw.write(frame(text[:9], fin=False) + frame(b"hi", Opcode.PING))
        assert await raw.next(Opcode.PONG) == b"hi"
        await raw.write(frame(text[9:], Opcode.CONT))
        assert (await raw.next("diff"))["cells"] == [[1, "1"]]


@pytest.mark.parametrize(
    "data", [b"\x81\x02{}", b"\x83\x80\0\0\0\0", b"\xc1\x80\0\0\0\0", b"\x80\x80\0\0\0\0"]
)
async def test_a_broken_frame_closes_its_socket(game, data):
    with await RawSocket.open(game) as raw:
        await raw.write(data)
        assert await raw.close_code() == 1002


async def test_bad_utf8_closes_its_socket_even_inside_an_ignored_field(game):
    with await RawSocket.open(game) as raw:
        await raw.write(frame(b'{"type":"clock","mood":"\xff"}'))
        assert await raw.close_code() == 1007


@pytest.mark.parametrize(
    "headers",
    [{"Cookie": "a=" + "x" * 9000}, {f"X-Trace-{n}": "1" for n in range(200)}],
    ids=["a long cookie", "many headers"],
)
async def test_a_head_that_loads_the_page_also_opens_the_socket(game, headers):
    assert (await game.visit.http.get(f"/g/{game.id}", headers=headers)).is_success
    peer = await game.visit.connect(game.id, additional_headers=headers)
    await peer.say("hello", v=1)
    assert (await peer.hears("welcome"))["role"] == "watcher"


async def test_a_clients_close_is_answered(game):
    ada = await game.player()
    await ada.leave()
    assert ada.socket.close_code == 1000
