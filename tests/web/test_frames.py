"""The frame reader and writer, judged by the websockets library as a client."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side

from cosweep.web.transports.frame_reader import (
    MAX_FRAGMENTS,
    NOTHING,
    CloseFrame,
    FrameReader,
    Reply,
)
from cosweep.web.transports.frame_writer import text_frame

SIZES = [0, 1, 125, 126, 127, 32_767, 32_768, 65_535, 65_536, 200_000]
payloads = st.text(max_size=100).map(str.encode) | st.sampled_from(SIZES).map(
    lambda size: b"ab" * (size // 2)
)


def client(deflate):
    protocol = Protocol(Side.CLIENT, max_size=None)
    protocol.extensions = [PerMessageDeflate(True, True, 15, 15)] if deflate else []
    return protocol


def read(reader, data):
    reader.feed(data)
    while reader.ready:
        if (message := reader.read()) is not NOTHING:
            yield message
        if type(message) is CloseFrame:
            return


def close_code(sender, limit=1000):
    reader = FrameReader(limit, deflate=bool(sender.extensions))
    first = next(read(reader, b"".join(sender.data_to_send())))
    assert type(first) is CloseFrame
    return int.from_bytes(first[2:4])


@given(
    st.lists(st.tuples(st.sampled_from(["text", "split", "binary", "ping", "pong"]), payloads)),
    st.booleans(),
    st.randoms(use_true_random=True),
)
def test_messages_are_read_alike_however_they_are_cut_and_paused(script, deflate, luck):
    sender, expected = client(deflate), []
    for kind, payload in script:
        match kind:
            case "text":
                sender.send_text(payload)
                expected.append(payload)
            case "split":
                sender.send_text(payload[:3], fin=False)
                sender.send_pong(b"")
                sender.send_continuation(payload[3:], fin=True)
                expected.append(payload)
            case "binary":
                sender.send_binary(payload)
                expected.append(None)
            case "ping":
                sender.send_ping(b"?")
            case "pong":
                sender.send_pong(payload[:125])
    stream, reader, found = b"".join(sender.data_to_send()), FrameReader(2**20, deflate), []
    while stream:
        size = luck.choice([1, 2, 5, 130, 70_000])
        reader.feed(stream[:size])
        stream = stream[size:]
        while reader.ready and luck.random() < 0.7:
            found.append(reader.read())
    found += read(reader, b"")
    assert [message for message in found if type(message) is not Reply] == expected
    pongs = b"".join(message for message in found if type(message) is Reply)
    assert pongs == b"\x8a\x01?" * [kind for kind, _ in script].count("ping")


frames = st.builds(
    lambda first, payload: bytes([first, 0x80 | len(payload), 0, 0, 0, 0]) + payload,
    st.sampled_from([0x81, 0x01, 0x82, 0x02, 0x80, 0x00, 0x89, 0x8A, 0x88]) | st.integers(0, 255),
    st.sampled_from([b"", b"a", b"a" * 60, b"\x03\x69", b"\x0f\x20", b"\x0c\x00bye"]),
)


@settings(max_examples=1000)
@given(st.lists(frames, max_size=6).map(b"".join))
def test_any_frames_get_the_pongs_and_the_close_that_websockets_own_server_sends(stream):
    server = Protocol(Side.SERVER, max_size=100)
    server.receive_data(stream)
    ours = [each for each in read(FrameReader(100, False), stream) if isinstance(each, Reply)]
    assert heard(ours) == heard(server.data_to_send())


def heard(replies):
    receiver = client(False)
    receiver.receive_data(b"".join(replies))
    pongs = [each.data for each in receiver.events_received() if each.opcode is Opcode.PONG]
    return pongs, receiver.close_rcvd and receiver.close_rcvd.code


def test_a_close_whose_reason_is_not_utf8_is_refused():
    sender = client(False)
    sender.send_frame(Frame(Opcode.CLOSE, b"\x03\xe8\xff"))
    assert close_code(sender) == 1007


def test_a_message_is_counted_as_held_until_it_is_whole():
    sender, reader = client(False), FrameReader(1000, False)
    sender.send_text(b"a" * 100, fin=False)
    sender.send_continuation(b"a" * 100, fin=True)
    stream = b"".join(sender.data_to_send())
    assert (list(read(reader, stream[:-30])), reader.partial_bytes) == ([], 170)
    assert (list(read(reader, stream[-30:])), reader.partial_bytes) == ([b"a" * 200], 0)


@given(st.binary(max_size=300), st.booleans())
def test_noise_ends_in_a_close_frame_or_in_messages_but_never_raises(noise, deflate):
    for message in read(FrameReader(1000, deflate), noise):
        if type(message) is CloseFrame:
            assert 0x88 in message
            break
        assert message is None or len(message) <= 1000


@pytest.mark.parametrize("deflate", [False, True])
@pytest.mark.parametrize(("limit", "size"), [(1000, 1001), (1000, 1_000_000), (50, 60)])
def test_a_message_over_the_limit_is_refused_however_well_it_deflates(deflate, limit, size):
    sender = client(deflate)
    sender.send_text(b" " * size)
    assert close_code(sender, limit) == 1009


@pytest.mark.parametrize("deflate", [False, True])
@pytest.mark.parametrize("text", [b"\xff", b"caf\xc3", b"\xed\xa0\x80", b"\xc0\xaf"])
def test_text_that_is_not_utf8_is_refused(deflate, text):
    sender = client(deflate)
    sender.send_text(text)
    assert close_code(sender) == 1007


def test_a_read_unpacks_one_of_many_deflated_messages_and_says_what_it_cost():
    sender, reader = client(True), FrameReader(2**20, True)
    for _ in range(50):
        sender.send_text(b" " * 2**20)
    reader.feed(b"".join(sender.data_to_send()))
    assert reader.read() == b" " * 2**20
    assert (reader.cost, reader.ready) == (257, True)


def test_endless_empty_fragments_are_refused():
    sender = client(False)
    sender.send_text(b"", fin=False)
    for _ in range(MAX_FRAGMENTS):
        sender.send_continuation(b"", fin=False)
    assert close_code(sender) == 1009


@pytest.mark.parametrize("deflate", [False, True])
def test_frames_of_every_length_reach_a_client_whole(deflate):
    receiver = client(deflate)
    messages = [bytes(index * index % 95 + 32 for index in range(size)) for size in SIZES]
    messages.append(b"0" * 40_000)
    receiver.receive_data(b"".join(text_frame(message, deflate) for message in messages))
    assert [frame.data for frame in receiver.events_received()] == messages
