"""Saying what a file is, when it is no board file."""

from cosweep.core.sentences import sentence
from cosweep.formats.errors import BadBoardFile

_FORMATS = sentence("Cosweep reads a text grid, CSV, MBF or RAWVF.")
_PICTURE = sentence("The file is a picture. {formats}", formats=_FORMATS)
_SIGNATURES = {
    b"PK\x03\x04": sentence("The file is a workbook or a zip archive. {formats}", formats=_FORMATS),
    b"\xd0\xcf\x11\xe0": sentence("The file is an Office document. {formats}", formats=_FORMATS),
    b"\x1f\x8b\x08": sentence("The file is a gzip archive. {formats}", formats=_FORMATS),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"%PDF": sentence("The file is a PDF. {formats}", formats=_FORMATS),
    b"{\\rtf": sentence("The file is rich text. {formats}", formats=_FORMATS),
    b"\x93NUMPY": sentence("The file is a NumPy array. {formats}", formats=_FORMATS),
}
_REPLAY_SIGNATURES = {b"*rmv": "RMV", b"\x11M": "MVF"}
_ARBITER = b"Minesweeper Arbiter"


def refuse_known_format(data: bytes) -> None:
    """Raise if the file's own marks show what it is."""
    for signature, cause in _SIGNATURES.items():
        if data.startswith(signature):
            raise BadBoardFile(cause)
    for signature, kind in _REPLAY_SIGNATURES.items():
        if data.startswith(signature):
            raise _replay(kind)
    if _ARBITER in data and b"\0" in data:
        raise _replay("AVF")


def no_board_file() -> BadBoardFile:
    """EVF and early MVF replays have no mark to know them by."""
    return BadBoardFile(
        sentence(
            "This is no board file. Cosweep reads a text grid, CSV, MBF or RAWVF,"
            " but no binary replay (AVF, MVF, RMV, EVF)."
        )
    )


def _replay(kind: str) -> BadBoardFile:
    return BadBoardFile(
        sentence(
            "The file is an {kind} replay. Export its board as MBF, or convert it to RAWVF."
            " {formats}",
            kind=kind,
            formats=_FORMATS,
        )
    )
