"""Every limit that an operator can set."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Self

from cosweep.core.geometry import MAX_SIDE

MIN_WORLD_SIDE = 20
_MIB = 2**20
_MAY_BE_ZERO = {"expiry_days", "rounds_kept", "declined_seconds", "removed_seconds", "world_side"}
_PER_ADDRESS_OR_RATE = (
    "commands_per_second",
    "controls_per_second",
    "cursors_per_second",
    "pings_per_second",
    "chat_lines_per_second",
    "hints_per_minute",
    "reactions_per_second",
    "votes_per_second",
    "relayed_votes_per_second",
    "knocks_per_minute",
    "connections_per_address",
    "games_per_minute",
    "requests_per_second",
    "stored_bytes_per_hour",
    "world_moves_per_second",
)


@dataclasses.dataclass(frozen=True)
class Limits:
    """The variable `COSWEEP_` plus a field's name in capitals sets that field."""

    message_bytes: int = 4 * _MIB
    head_seconds: float = 15
    idle_seconds: float = 120
    hello_seconds: float = 10
    keepalive_seconds: float = 20
    stall_seconds: float = 10
    commands_per_second: float = 100
    controls_per_second: float = 5
    cursors_per_second: float = 60
    pings_per_second: float = 2
    chat_lines_per_second: float = 1
    hints_per_minute: float = 12
    reactions_per_second: float = 2
    votes_per_second: float = 5
    relayed_votes_per_second: float = 2000
    knocks_per_minute: float = 20
    connections_per_address: float = 512
    games_per_minute: float = 120
    requests_per_second: float = 100
    players_per_game: int = 200
    watchers_per_game: int = 10_000
    relayed_voters: int = 10_000
    knocks_per_game: int = 100
    declined_seconds: float = 60
    removed_seconds: float = 3600
    live_cells: int = 100_000_000
    round_log_bytes: int = 64 * _MIB
    rounds_kept: int = 20
    expiry_days: float = 30
    connections: int = 50_000
    buffer_bytes: int = 256 * _MIB
    stored_bytes_per_hour: float = 4096 * _MIB
    solver_jobs: int = 1000
    replays: int = 8
    world_side: int = 100  # of the first world; 0 turns the world off
    world_seats: int = 10_000
    world_pause_seconds: float = 30
    world_moves_per_second: float = 5
    # An address's shares. All but its voters and knocks leave room for a classroom of 40.
    address_clients: float = 50
    address_messages_per_second: float = 4000
    address_http_connections: float = 512
    address_work_percent: float = 30
    address_buffer_bytes: float = 64 * _MIB
    address_live_cells: float = 20_000_000
    address_stored_bytes_per_hour: float = 48 * _MIB
    address_solver_jobs: float = 200
    address_replays: float = 2
    address_loads: float = 4
    address_voters: float = 32
    address_knocks: float = 3
    address_daily_results: float = 50
    address_open_seats: float = 50
    address_world_moves_per_second: float = 30
    address_world_seats_per_hour: float = 200
    address_world_mistakes_per_minute: float = 60

    def __post_init__(self) -> None:
        if self.world_side and not MIN_WORLD_SIDE <= self.world_side <= MAX_SIDE:
            raise ValueError(
                f"COSWEEP_WORLD_SIDE must be {MIN_WORLD_SIDE} to {MAX_SIDE}, or 0 for no world,"
                f" not {self.world_side}."
            )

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

    def rate(self, name: str) -> tuple[float, float]:
        """The uses a second of `NAME_per_second` or `NAME_per_minute`, and a burst's seconds."""
        if per_minute := getattr(self, f"{name}_per_minute", None):
            return per_minute / 60, 60
        return getattr(self, f"{name}_per_second"), 5

    def for_load_tests(self) -> Self:
        """With no rates or per-address caps, and room for a crowd."""
        shares = [name for name in dataclasses.asdict(self) if name.startswith("address_")]
        return dataclasses.replace(
            self,
            players_per_game=max(self.players_per_game, 1000),
            watchers_per_game=max(self.watchers_per_game, 20_000),
            declined_seconds=0,
            removed_seconds=0,
            **dict.fromkeys((*_PER_ADDRESS_OR_RATE, *shares), math.inf),  # type: ignore[arg-type]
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
