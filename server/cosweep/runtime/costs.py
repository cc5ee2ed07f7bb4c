"""What work is taken to cost, so that it can be charged before it is done.

Times are seconds of the event loop, rounded up from measurements on one core of an AMD EPYC.
"""

from collections.abc import Sequence

from cosweep.core.geometry import Span
from cosweep.game.opening import RoundPlan
from cosweep.game.state import GameState

REQUEST = 400e-6
PAGE = 1e-3
LISTING_PAGE = 1e-3  # of the lobby, or a daily table
WHOLE_DAILY_TABLES = 5e-3  # of one board, with the results that are not shown
QR_CODE = 1e-3
QR_BYTE = 60e-6
SPOT = 500e-6
METRICS = 5e-3
SENT_BYTE = 10e-9  # encoded and compressed
PARSED_BYTE = 30e-9  # of a body, received and decoded
DEALT_CELL = 40e-9  # a round's opening, or its mines
COUNTED_CHOICE = 0.1e-6  # among votes, as they are ranked
SHARED_CHOICE = 1e-6  # in a note between processes
REPLAYED_EVENT = 25e-6
LOADED_BYTE = 200e-9  # of moves in a log

# Bytes in the store, with its own overhead.
STORED_GAME = 2048
STORED_COMMAND = 16  # and its text, which is longer than what is stored of it
STORED_TEXT = 2048  # the most that is kept of a command; a layout is charged with its round
STORED_MOVE = 80
STORED_SEAT = 160

_OWNER_BYTES = 12
_LISTED_SEAT = 5e-6
_HINT_CELLS = 2500
_ADDRESS_HINT_CELLS = 100_000
_CHECKPOINTED_BYTES = 2**20  # about as much log as ever follows a checkpoint


def snapshot(state: GameState) -> float:
    rounds = state.mode.boards.values()
    owners = max((len(round.owners) for round in rounds), default=0)
    return (state.round.size.cells + _OWNER_BYTES * owners) * SENT_BYTE


def roster_change(state: GameState) -> float:
    """Each feed lists the seats and their standings anew."""
    return len(state.mode.feeds) * len(state.roster.seats) * _LISTED_SEAT


def team_change(state: GameState) -> float:
    return roster_change(state) + snapshot(state)


def reconfiguration(state: GameState) -> float:
    return roster_change(state) + len(state.mode.feeds) * snapshot(state)


def deal(state: GameState) -> float:
    """Laying the round's mines, and labelling their regions."""
    return state.cells * DEALT_CELL


def cascades(spans: Sequence[Span]) -> float:
    """Of moves that changed these spans. A wide cascade is opened with arrays, a row at a time."""
    return min(sum(stop - start for start, stop in spans) * 1e-6, len(spans) * 30e-6)


def stored_mines(state: GameState) -> int:
    return 0 if state.fixed_mines is not None else state.round.size.cells // 8


def opening(plan: RoundPlan, seats: int) -> float:
    """Making the next round's boards, and listing the seats on each of its feeds."""
    return plan.cells * DEALT_CELL + (plan.mode.teams + 1) * seats * _LISTED_SEAT


def stored_opening(plan: RoundPlan, seats: int, rematch: bytes | None) -> int:
    return seats * STORED_SEAT + len(plan.settings.layout or b"") + len(rematch or b"")


def board_file(size: int, lines: int) -> float:
    """Its reader goes through 3,000 lines at most."""
    return size * 150e-9 + min(lines, 3000) * 5e-6


def hint_uses(state: GameState) -> float:
    """How much of one hint's allowance a hint takes. A small board is quick to solve."""
    return min(max(state.round.size.cells / _HINT_CELLS, 0.1), 1)


def more_hint_uses(state: GameState) -> float:
    """What a hint on a large board takes of its address's allowance, beyond `hint_uses`."""
    return state.round.size.cells // _ADDRESS_HINT_CELLS


def load(state: GameState) -> float:
    return snapshot(state) + min(state.log_bytes, _CHECKPOINTED_BYTES) * LOADED_BYTE
