"""The calendar of the daily boards. Dates are UTC, as YYYY-MM-DD, and times Unix milliseconds."""

import datetime
import re

DAY_MILLISECONDS = 86_400_000
DAYS_KEPT = 30


def is_date(text: str) -> bool:
    try:
        datetime.date.fromisoformat(text)
    except ValueError:
        return False
    return re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text) is not None


def closes_at(date: str) -> int:
    """When the date's tables stop taking results: as the next day ends."""
    return _ends_at(date) + DAY_MILLISECONDS


def expires_at(date: str) -> int:
    """When the date's boards and tables are forgotten."""
    return _ends_at(date) + DAYS_KEPT * DAY_MILLISECONDS


def _ends_at(date: str) -> int:
    days = (datetime.date.fromisoformat(date) - datetime.date(1970, 1, 1)).days
    return (days + 1) * DAY_MILLISECONDS
