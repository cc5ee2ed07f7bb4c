"""The format of messages on a game's channel. Servers of different releases share it.

A message is its sender's id, a letter for its kind, and a body. An entry's body is `previous
number, previous stamp, stamp, data`, joined by newlines. A presence note's is the note. Any other
note's is `0xC1, topic, newline, note`: no MessagePack starts with that byte, so a release that
knows only presence drops it.
"""

import secrets

from cosweep.store.bus import PRESENCE, Listener
from cosweep.store.log import Entry, Position

ENTRY, NOTE = b"e", b"n"
_SENDER_BYTES = 12
_TOPIC_FOLLOWS = b"\xc1"

READ_THE_LOG = b"-" * _SENDER_BYTES + b"?"
"""Every release takes a message of an unknown kind for a gap."""


def new_sender() -> bytes:
    return secrets.token_hex(_SENDER_BYTES // 2).encode()


def encode_note(sender: bytes, topic: str, note: bytes) -> bytes:
    head = b"" if topic == PRESENCE else _TOPIC_FOLLOWS + topic.encode() + b"\n"
    return sender + NOTE + head + note


def deliver(message: bytes, listener: Listener) -> None:
    kind, body = message[_SENDER_BYTES : _SENDER_BYTES + 1], message[_SENDER_BYTES + 1 :]
    if kind == NOTE and body.startswith(_TOPIC_FOLLOWS):
        topic, _, note = body[1:].partition(b"\n")
        listener.on_note(topic.decode(errors="replace"), note)
    elif kind == NOTE:
        listener.on_note(PRESENCE, body)
    elif kind == ENTRY and (found := _decode_entry(body)):
        listener.on_entry(*found)
    else:
        listener.on_gap()  # Perhaps a later release sent it; the log will tell.


def _decode_entry(body: bytes) -> tuple[Position, Entry] | None:
    try:
        number, previous_stamp, stamp, data = body.split(b"\n", 3)
        previous = Position(int(number), previous_stamp.decode())
        return previous, Entry(Position(previous.number + 1, stamp.decode()), data)
    except ValueError:
        return None
