"""Bounds that both stores keep."""

PAGE_ENTRIES = 1000
"""No call returns more entries than this."""

PAGE_BYTES = 1 << 20
"""A page ends with the entry that takes it to this size."""

LOBBY_GAMES = 1000
"""The lobby forgets all but this many games."""

LATE_LISTING_MS = 5000
"""How far a process may lag behind a game's log, at most, when it lists the game."""

CHAT_LINES = 100
"""A game keeps this many of its last lines."""

DAILY_RESULTS = 1000
"""A daily table keeps this many: more than are shown, so that some can be struck."""
