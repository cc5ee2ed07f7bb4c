"""The checks that a load test makes, and the records of their failures."""

from typing import Literal

from msgspec import Struct

Check = Literal["connected", "diffs_chain", "settled_once", "reveals_on_board", "boards_equal"]

CHECKS: dict[Check, str] = {
    "connected": "Every client stays connected",
    "diffs_chain": "Diffs chain",
    "settled_once": "Every command is settled once",
    "reveals_on_board": "Every acknowledged move is on the board",
    "boards_equal": "Every client ends equal to the server",
}


class Violation(Struct, frozen=True):
    check: Check
    client: str
    detail: str


class LostMove(Struct, frozen=True):
    """A move that the server acknowledged, and that its game later lacked."""

    client: str
    game: str
    round: int
    row: int
    col: int
