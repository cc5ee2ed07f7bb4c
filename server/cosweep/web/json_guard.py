"""Keeps long JSON from being decoded into a great many objects.

4 MB of `[],` would take a third of a second and 100 MB. Only a layout has reason to be that long.
"""

import msgspec
from msgspec import Raw, Struct

MAX_VALUES = 4096
MAX_OTHER_BYTES = 16 * 1024


class _Layout(Struct):
    layout: Raw = Raw()


class _Layouts(_Layout):
    """A layout stands at the top of a request's body, or in the `settings` of a command."""

    settings: _Layout | None = None


_find_layouts = msgspec.json.Decoder(_Layouts).decode


def check_size(text: bytes | str) -> None:
    """Raises a ValueError or a decoder's error, having built next to nothing."""
    if len(text) <= MAX_OTHER_BYTES:
        return
    data = text.encode() if isinstance(text, str) else text
    # Each value follows one of these. A layout in CSV is full of commas too.
    if sum(map(data.count, (b",", b"[", b"{"))) <= MAX_VALUES:
        return
    found = _find_layouts(data)
    layout = memoryview((found.settings or found).layout)
    if len(data) - (len(layout) if bytes(layout[:1]) == b'"' else 0) > MAX_OTHER_BYTES:
        raise ValueError(f"apart from a layout, it may hold {MAX_OTHER_BYTES:,} bytes")
