"""The frame reader and writer, judged by the websockets library as a client."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.protocol import Protocol, Side

from cosweep.web.transports.frame_reader import MAX_FRAGMENTS, CloseFrame, FrameReader, Pongs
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
    while reader.unread:
        yield from reader.step()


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
        while reader.unread and luck.random() < 0.7:
            found += reader.step()
    found += read(reader, b"")
    assert [message for message in found if type(message) is not Pongs] == expected
    pongs = b"".join(message for message in found if type(message) is Pongs)
    assert pongs == b"\x8a\x01?" * [kind for kind, _ in script].count("ping")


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


def test_one_step_unpacks_few_of_many_deflated_messages():
    sender, reader = client(True), FrameReader(2**20, True)
    for _ in range(50):
        sender.send_text(b" " * 2**20)
    reader.feed(b"".join(sender.data_to_send()))
    assert 1 <= len(reader.step()) <= 4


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
