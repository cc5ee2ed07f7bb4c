"""The backup file: formats 1 and 2. Kept files must keep opening, so nothing here may change.

    the line "cosweep export 1", or 2
    records: each a length, in four bytes with the highest first, and that much MessagePack
    the SHA-256 of all of the above

A game is a `GameRecord` and then its entries, in one or more `PageRecord`s. `EndRecord` is last.
Format 2 adds the world, in the records of a game with the id `WORLD_LOG`. A file without a world is
written in format 1, so that earlier releases still read it.
"""

import hashlib
import re
from collections.abc import Iterator
from typing import IO

import msgspec

from cosweep.store.archive import DayDump, GameDump
from cosweep.store.errors import StoreError
from cosweep.store.log import Entry

FORMAT = 2

_HEAD = re.compile(rb"cosweep export ([0-9]{1,9})\n")
_GZIP_HEAD = b"\x1f\x8b"
_MAX_RECORD_BYTES = 64 << 20
_WORD = re.compile(r"[\w-]{1,64}", re.ASCII)


class BadFile(StoreError):
    """The file is not a whole backup that this release can read."""


class _Record(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    pass


class GameRecord(_Record, tag="game"):
    dump: GameDump


class PageRecord(_Record, tag="page"):
    entries: list[Entry]


class DayRecord(_Record, tag="day"):
    dump: DayDump


class EndRecord(_Record, tag="end"):
    pass


Record = GameRecord | PageRecord | DayRecord | EndRecord
_decoder: msgspec.msgpack.Decoder[Record] = msgspec.msgpack.Decoder(Record)


def pack(record: Record) -> bytes:
    data = msgspec.msgpack.encode(record)
    if len(data) > _MAX_RECORD_BYTES:
        raise StoreError("The store holds an entry too large for a backup file.")
    return len(data).to_bytes(4) + data


class Writer:
    def __init__(self, file: IO[bytes], *, has_world: bool = False) -> None:
        self._file = file
        self._digest = hashlib.sha256()
        self.write(b"cosweep export %d\n" % (2 if has_world else 1))

    def write(self, packed: bytes) -> None:
        self._digest.update(packed)
        self._file.write(packed)

    def finish(self) -> None:
        self.write(pack(EndRecord()))
        self._file.write(self._digest.digest())
        self._file.flush()


def read_records(file: IO[bytes]) -> Iterator[Record]:
    """All but the `EndRecord`. Raises `BadFile`, for an altered byte perhaps only at the end."""
    digest = hashlib.sha256(read_head(file))
    pending: GameDump | None = None  # the game whose entries are due
    number = 0
    while True:
        length = _read(file, 4)
        if int.from_bytes(length) > _MAX_RECORD_BYTES:
            raise _damaged("a record's length is impossible")
        data = _read(file, int.from_bytes(length))
        digest.update(length)
        digest.update(data)
        record = _decode(data)
        if isinstance(record, PageRecord) != (pending is not None):
            raise _damaged("a game's entries are out of place")
        if isinstance(record, EndRecord):
            break
        if isinstance(record, GameRecord):
            pending, number = record.dump, record.dump.first
        elif isinstance(record, PageRecord) and pending:
            numbers = [entry.position.number for entry in record.entries]
            first, number = number, number + len(numbers)
            if not numbers or numbers != [*range(first, min(number, pending.last.number + 1))]:
                raise _damaged("a game's entries are out of order")
            if number > pending.last.number:
                pending = None
        yield record
    if _read(file, digest.digest_size) != digest.digest():
        raise _damaged("its checksum does not match")
    if file.read(1):
        raise _damaged("something follows its end")


def read_head(file: IO[bytes]) -> bytes:
    line = file.readline(32)
    if line.startswith(_GZIP_HEAD):
        raise BadFile("The file is compressed. Unpack it with gunzip first.")
    if not (head := _HEAD.fullmatch(line)):
        raise BadFile("The file is empty." if not line else "The file is not a Cosweep export.")
    if not 1 <= int(head[1]) <= FORMAT:
        raise BadFile(
            f"The file is in format {int(head[1])}, from a later release, and this one reads "
            f"up to format {FORMAT}. Upgrade Cosweep."
        )
    return line


def _decode(data: bytes) -> Record:
    try:
        record = _decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise _damaged("a record cannot be read") from None
    if isinstance(record, GameRecord | DayRecord):
        dump = record.dump
        names = [dump.id] if isinstance(dump, GameDump) else dump.day
        if not all(map(_WORD.fullmatch, names)):  # They become parts of keys.
            raise _damaged("a game or a day has an impossible name")
    return record


def _read(file: IO[bytes], size: int) -> bytes:
    if len(data := file.read(size)) < size:
        raise _damaged("it is cut short")
    return data


def _damaged(cause: str) -> BadFile:
    return BadFile(f"The file is damaged: {cause}.")
