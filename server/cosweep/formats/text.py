"""From a file's bytes to plain text, whatever saved it."""

import codecs

# UTF-32 comes first, because one of its marks begins with one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = tuple(chr(code) for code in range(32) if not chr(code).isspace() and code != 0x1A)
_FULL_WIDTH = 0xFEE0  # how far East Asian keyboards' forms lie from ASCII
_RESPELLINGS = (
    ("\r\n", "\n"),
    *((ending, "\n") for ending in "\r\v\f\x85\u2028\u2029"),
    *((space, " ") for space in "\xa0\u202f\u3000"),
    *((invisible, "") for invisible in "\ufeff\u200b"),
    *((chr(ord(plain) + _FULL_WIDTH), plain) for plain in "*.,0123456789"),
)
_MISREAD_MARK = codecs.BOM_UTF8.decode("cp1252")
_DOS_END = "\x1a"
_STRAY_CONTROLS = 4
_TAIL_BYTES = 2**16


def decode(data: bytes) -> str | None:
    """The text in `data`, or None if it is binary."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # A stray control character in 8-bit text is better reported with its line.
        stray = 0 if b"\0" in data else max(_STRAY_CONTROLS, len(text) // 32)
        if sum(map(text.count, _CONTROLS)) <= stray:
            return text
    return None


def tidy(text: str) -> str:
    """The same lines with one kind of ending, one kind of space and no invisible marks."""
    for old, new in _RESPELLINGS:
        if old[0] in text:
            text = text.replace(old, new)
    return text.removeprefix(_MISREAD_MARK).removesuffix(_DOS_END)


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" not in data:
        # Latin-1 takes the five bytes that Windows-1252 leaves undefined.
        return ("utf-8", "cp1252", "latin-1")
    # A title may be in any script, but a board ends in ASCII, which shows the byte order.
    return tuple(order for order in ("utf-16-le", "utf-16-be") if _ends_in_ascii(data, order))


def _ends_in_ascii(data: bytes, encoding: str) -> bool:
    words = data[-_TAIL_BYTES:].decode(encoding, "replace").split()
    return bool(words) and words[-1].isascii()
