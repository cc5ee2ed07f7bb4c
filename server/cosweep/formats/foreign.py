"""Saying what a file is, when it is no board file."""

from cosweep.formats.errors import BadBoardFile

_FORMATS = "Cosweep reads a text grid, CSV, MBF or RAWVF."
_REPLAY = f"Export its board as MBF, or convert it to RAWVF. {_FORMATS}"
_SIGNATURES = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b\x08": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x93NUMPY": "a NumPy array",
}
_REPLAY_SIGNATURES = {b"*rmv": "an RMV", b"\x11M": "an MVF"}
_ARBITER = b"Minesweeper Arbiter"


def refuse_known_format(data: bytes) -> None:
    """Raise if the file's own marks show what it is."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise BadBoardFile(f"The file is {kind}. {_FORMATS}")
    for signature, kind in _REPLAY_SIGNATURES.items():
        if data.startswith(signature):
            raise BadBoardFile(f"The file is {kind} replay. {_REPLAY}")
    if _ARBITER in data and b"\0" in data:
        raise BadBoardFile(f"The file is an AVF replay. {_REPLAY}")


def no_board_file() -> BadBoardFile:
    """EVF and early MVF replays have no mark to know them by."""
    formats = f"{_FORMATS[:-1]}, but no binary replay (AVF, MVF, RMV, EVF)."
    return BadBoardFile(f"This is no board file. {formats}")
