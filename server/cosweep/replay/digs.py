"""The solver's side of a review: it runs in the pool, and sees only what the players saw."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import takewhile

import msgspec
import numpy as np
from msgspec import Struct

from cosweep.core.geometry import Size
from cosweep.core.symbols import EIGHT, EXPLODED, HIDDEN, ZERO
from cosweep.protocol import Run, encode
from cosweep.protocol.coaching import Odds, ReviewedMove
from cosweep.protocol.records import Move
from cosweep.solver import analyse
from cosweep.solver.grading import MoveGrade, grade_on
from cosweep.solver.position import Position
from cosweep.solver.risk_map import QUICK, RiskMap

# A player cannot be expected to have taken in what a teammate opened so shortly before.
_UNSEEN_MILLISECONDS = 1000
_KINDEST_FIRST = ("sure", "forced", "unknown", "needless", "blunder")
_ANALYSES_A_JOB = 20


class Dig(Struct, array_like=True):
    """A reveal or a chord: the cells that it `aimed` at, and the faces that it `opened`."""

    move: int
    player: int
    at: int
    aimed: list[int]
    opened: dict[int, int]


class Digs(Struct, array_like=True):
    """All that a review needs of one board. Flags prove nothing, so they are not here."""

    size: Size
    mines: int
    opening: dict[int, int]
    digs: list[Dig]
    moves: int  # in the record, flags included

    def face_after(self, digs: Iterable[Dig]) -> bytearray:
        face = bytearray([HIDDEN]) * self.size.cells
        for opened in (self.opening, *(dig.opened for dig in digs)):
            _paint(face, opened)
        return face


def read_digs(size: Size, mines: int, opening: list[Run], chunks: list[bytes]) -> bytes:
    """A `Track`'s chunks as packed `Digs`, which the server passes on without unpacking them."""
    face = bytearray([HIDDEN]) * size.cells
    found = Digs(size, mines, _patch(face, opening), [], 0)
    for move in _moves(chunks):
        if move.type == "flag":
            _patch(face, move.cells)
        else:
            aimed = [size.index(move.row, move.col)]
            if move.type == "chord":
                aimed = [cell for cell in size.neighbours(aimed[0]) if face[cell] == HIDDEN]
            opened = _patch(face, move.cells)
            found.digs.append(Dig(found.moves, move.player, move.at, aimed, opened))
        found.moves += 1
    return msgspec.msgpack.encode(found)


def odds_before(packed: bytes, move: int) -> bytes | None:
    """`Odds` as JSON, or None if there is no such move."""
    found = msgspec.msgpack.decode(packed, type=Digs)
    if not 0 <= move < found.moves:
        return None
    face = found.face_after(dig for dig in found.digs if dig.move < move)
    analysis = analyse(found.size.split(face.decode()), found.mines)
    return encode(Odds(analysis.probability, analysis.exact))


def grade_some(packed: bytes, start: int, *, analysing: bool) -> tuple[list[ReviewedMove], bool]:
    """One short job's rows for the digs from `start` on, and whether they are the last.

    Without `analysing`, all that are left are `unknown`.
    """
    found = msgspec.msgpack.decode(packed, type=Digs)
    if not analysing:
        return [_unknown(found.size, dig) for dig in found.digs[start:]], True
    grader, rows = _Grader(found, start), []
    for index in range(start, len(found.digs)):
        rows.append(grader.take(index))
        if grader.analyses >= _ANALYSES_A_JOB:
            break
    return rows, start + len(rows) == len(found.digs)


class _Grader:
    """Goes through digs in order. A cell once proved safe stays so, which spares most analyses."""

    def __init__(self, found: Digs, start: int) -> None:
        self.analyses = 0
        self._found = found
        self._face = found.face_after(found.digs[:start])
        self._safe: set[int] = set()
        self._exact = True

    def take(self, index: int) -> ReviewedMove:
        dig, left_out = self._found.digs[index], []
        if self._safe.issuperset(dig.aimed):
            graded = MoveGrade("sure", self._found.size.cell(dig.aimed[0]), 0.0, 0.0, self._exact)
        else:
            risk_map = self._analyse(self._face, dig)
            self._safe, self._exact = set(np.flatnonzero(risk_map.safe).tolist()), risk_map.exact
            graded = grade_on(risk_map, dig.aimed)
        # Knowing less never makes a move sure, so only these three can become kinder.
        if graded.grade in ("unknown", "needless", "blunder") and (unseen := self._unseen(index)):
            seen = self._face.copy()
            for other in unseen:
                _paint(seen, dict.fromkeys(other.opened, HIDDEN))
            as_seen = grade_on(self._analyse(seen, dig), dig.aimed)
            if as_seen.grade in _KINDEST_FIRST[: _KINDEST_FIRST.index(graded.grade)]:
                graded, left_out = as_seen, sorted(other.move for other in unseen)
        _paint(self._face, dig.opened)
        return ReviewedMove(
            move=dig.move,
            player=dig.player,
            grade=graded.grade,
            risk=graded.risk,
            best_risk=graded.best_risk,
            safe_cell=graded.safe_cell,
            because=list(graded.because),
            exact=graded.exact,
            counts_mines=graded.counts_mines,
            cell=graded.cell,
            left_out=left_out,
        )

    def _analyse(self, face: bytearray, dig: Dig) -> RiskMap:
        self.analyses += 1
        size = self._found.size
        position = Position(size.split(face.decode()), self._found.mines)
        return RiskMap(position, size.cell(dig.aimed[0]), QUICK)

    def _unseen(self, index: int) -> list[Dig]:
        dig, earlier = self._found.digs[index], reversed(self._found.digs[:index])
        recent = takewhile(lambda other: dig.at - other.at < _UNSEEN_MILLISECONDS, earlier)
        return [other for other in recent if other.player != dig.player]


def _unknown(size: Size, dig: Dig) -> ReviewedMove:
    return ReviewedMove(
        move=dig.move,
        player=dig.player,
        grade="unknown",
        risk=None,
        best_risk=None,
        exact=False,
        cell=size.cell(dig.aimed[0]),
    )


def _moves(chunks: list[bytes]) -> Iterator[Move]:
    for chunk in chunks:
        items = zlib.decompress(chunk).removeprefix(b",")
        yield from msgspec.json.decode(b"[" + items + b"]", type=list[Move])


def _patch(face: bytearray, runs: list[Run]) -> dict[int, int]:
    """Returns the cells that became open or exploded."""
    opened = {}
    for start, faces in runs:
        for cell, shown in enumerate(faces.encode(), start):
            if shown != face[cell] and (ZERO <= shown <= EIGHT or shown == EXPLODED):
                opened[cell] = shown
            face[cell] = shown
    return opened


def _paint(face: bytearray, cells: dict[int, int]) -> None:
    for cell, shown in cells.items():
        face[cell] = shown
