"""Why a player cannot move. The rules, the server's bots and clients all ask here."""

from typing import Literal

Blocked = Literal["forbidden", "game_over", "not_started", "sidelined", "stunned"]
"""The code of the refusal that a move would get."""


def why_blocked(
    *,
    seated: bool,
    over: bool,
    waits_for_start: bool,
    started_at: int | None,
    sidelined: bool,
    stunned_until: int,
    now: int,
) -> Blocked | None:
    """The first reason that applies, or None. It takes only facts that a client knows too."""
    if not seated:
        return "forbidden"
    if over:
        return "game_over"
    if waits_for_start and (started_at is None or now < started_at):
        return "not_started"
    if sidelined:
        return "sidelined"
    return "stunned" if now < stunned_until else None
