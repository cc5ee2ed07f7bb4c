"""What other processes last said on a feature's topic."""

import time
from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")
N = TypeVar("N", bound="Note")


class Note(msgspec.Struct):
    """One process's share of something. It replaces that process's last note."""

    process: str


def decode_note(data: bytes, kind: type[T]) -> T | None:
    """None for a note that this release cannot read."""
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


class LatestNotes(Generic[N]):
    """The latest note of each process. One that is silent for `seconds` is taken to have died."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._notes: dict[str, tuple[float, N]] = {}

    def put(self, note: N) -> None:
        self._notes[note.process] = (time.monotonic(), note)

    def clear(self) -> None:
        self._notes.clear()

    def current(self) -> list[N]:
        oldest = time.monotonic() - self._seconds
        self._notes = {name: heard for name, heard in self._notes.items() if heard[0] > oldest}
        return [note for _, note in self._notes.values()]
