"""The wall clock, read in one place."""

import time


def now() -> int:
    """Unix milliseconds."""
    return time.time_ns() // 1_000_000


def today() -> str:
    """The UTC date, as YYYY-MM-DD."""
    return time.strftime("%Y-%m-%d", time.gmtime(now() // 1000))
