"""Bounds that both stores keep."""

PAGE_ENTRIES = 1000
"""No call returns more entries than this."""

PAGE_BYTES = 1 << 20
"""A page ends with the entry that takes it to this size."""

LOBBY_GAMES = 1000
"""The lobby forgets all but this many games."""
