"""Keeps stuns and countdowns to their length after a server whose clock is ahead has written.

`apply` never lets a round's time go back, so that time stands still until this process's clock has
caught up, and a stun would last as long. While one runs, this process therefore moves the round's
time on itself, with empty entries. Moves keep their true times.

A start also sets the time that the round's result is measured from, so it must be a true one. Only
a new round's time begins afresh, so the round is opened again first.
"""

from cosweep.game.state import GameState
from cosweep.runtime import clock

_TOLERATED_MILLISECONDS = 250
_TOLERATED_AT_A_START = 1000  # more, since opening the round again uses up a round's number


def has_stun_running(state: GameState) -> bool:
    rounds = state.mode.boards.values()
    return any(until > state.time for round in rounds for until in round.stunned.values())


def would_delay_a_start(state: GameState) -> bool:
    return state.time - clock.now() > _TOLERATED_AT_A_START


def measure(state: GameState, had_stun_running: bool) -> None:
    """After each entry. While a stun runs the lead may not shrink, or its end would move."""
    lead = state.time - clock.now()
    held = state.clock_lead if had_stun_running else 0
    state.clock_lead = max(held, lead if lead > _TOLERATED_MILLISECONDS else 0)
