"""The generator's own reading of frames, however the network cuts them."""

import pytest
from websockets.frames import CloseCode, Frame, Opcode

from cosweep.client import create
from cosweep.client.links import Link
from cosweep.loadtest.worker import websocket

TEXTS = [b"", b"a" * 125, b"b" * 126, b"c" * 65_535, b"d" * 65_536]
FRAMES = [
    *(Frame(Opcode.TEXT, text) for text in TEXTS),
    Frame(Opcode.TEXT, b"in ", fin=False),
    Frame(Opcode.PING, b"?"),
    Frame(Opcode.CONT, b"parts"),
    Frame(Opcode.TEXT, b"last"),
]


async def connect(server, received):
    game = await create(server.url)
    return await websocket.connect(Link(server.url, game.id, None), received.append)


@pytest.mark.parametrize("piece", [1, 127, 2**20])
async def test_messages_arrive_whole_and_in_order(server, piece):
    socket = await connect(server, received := [])
    data = b"".join(frame.serialize(mask=False) for frame in FRAMES)
    for at in range(0, len(data), piece):
        socket.data_received(data[at : at + piece])
    socket.abort()

    assert received == [*TEXTS, b"in parts", b"last"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x81\x7f" + (2**40).to_bytes(8), CloseCode.MESSAGE_TOO_BIG),
        (Frame(Opcode.TEXT, b"{}").serialize(mask=True), CloseCode.PROTOCOL_ERROR),
    ],
    ids=["too long", "masked"],
)
async def test_a_frame_that_no_server_may_send_closes_the_socket(server, data, code):
    socket = await connect(server, received := [])
    socket.data_received(data)
    socket.abort()

    assert (received, socket.protocol.close_sent.code) == ([], code)
