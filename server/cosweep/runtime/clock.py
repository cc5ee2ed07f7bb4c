"""The wall clock, read in one place."""

import time


def now() -> int:
    """Unix milliseconds."""
    return time.time_ns() // 1_000_000
