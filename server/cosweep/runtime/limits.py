"""Every limit that an operator can set, and the bucket that holds a rate."""

import dataclasses
import math
import time
from collections.abc import Mapping
from typing import Self

_MIB = 2**20
_MAY_BE_ZERO = {"expiry_days", "rounds_kept"}
_PER_ADDRESS_OR_RATE = (
    "commands_per_second",
    "controls_per_second",
    "cursors_per_second",
    "pings_per_second",
    "hints_per_minute",
    "connections_per_address",
    "games_per_minute",
    "requests_per_second",
)


@dataclasses.dataclass(frozen=True)
class Limits:
    """The variable `COSWEEP_` plus a field's name in capitals sets that field."""

    message_bytes: int = 4 * _MIB
    head_seconds: float = 15
    hello_seconds: float = 10
    keepalive_seconds: float = 20
    stall_seconds: float = 10
    commands_per_second: float = 100
    controls_per_second: float = 5
    cursors_per_second: float = 60
    pings_per_second: float = 2
    hints_per_minute: float = 12
    connections_per_address: float = 256
    games_per_minute: float = 60
    requests_per_second: float = 100
    players_per_game: int = 64
    watchers_per_game: int = 5000
    live_cells: int = 100_000_000
    round_log_bytes: int = 64 * _MIB
    rounds_kept: int = 20
    expiry_days: float = 30

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        """Raises a ValueError that names the variable at fault."""
        values = {}
        for field in dataclasses.fields(cls):
            variable = f"COSWEEP_{field.name.upper()}"
            if text := environment.get(variable):
                whole = field.type is int
                values[field.name] = _number(variable, text, whole, field.name in _MAY_BE_ZERO)
        return cls(**values)  # type: ignore[arg-type]

    def for_load_tests(self) -> Self:
        """With no rates or per-address caps, and room for a crowd."""
        return dataclasses.replace(
            self,
            players_per_game=max(self.players_per_game, 1000),
            watchers_per_game=max(self.watchers_per_game, 20_000),
            **dict.fromkeys(_PER_ADDRESS_OR_RATE, math.inf),  # type: ignore[arg-type]
        )


def _number(variable: str, text: str, whole: bool, may_be_zero: bool) -> float:
    try:
        value = int(text) if whole else float(text)
    except ValueError:
        value = -1
    if not (0 < value < 2**53 or (may_be_zero and value == 0)):
        kind = "a whole number" if whole else "a number"
        least = "0 or more" if may_be_zero else "above 0"
        raise ValueError(f"{variable} must be {kind} {least}, not {text!r}.")
    return value


class Bucket:
    """Allows `rate` uses a second, and bursts of what `seconds` at that rate would allow."""

    __slots__ = ("_burst", "_filled", "_rate", "_tokens")

    def __init__(self, rate: float, seconds: float = 5) -> None:
        self._rate = rate
        self._tokens = self._burst = max(rate * seconds, 1)
        self._filled = time.monotonic()

    def take(self, cost: float = 1) -> bool:
        """A use that costs more than is left is allowed once, and then paid off."""
        if self._rate == math.inf:
            return True
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._filled) * self._rate, self._burst)
        self._filled = now
        if self._tokens < 1:
            return False
        self._tokens -= cost
        return True
