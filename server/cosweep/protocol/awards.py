"""A round's awards. They go first to those whom the points passed over."""

from collections.abc import Callable, Sequence

from cosweep.game.round import MINE_POINTS
from cosweep.protocol.server import Award, AwardKind, Tally

MAX_AWARDS = 2


def choose_awards(tallies: Sequence[Tally]) -> list[Award]:
    """Each goes to whoever has the most merit, if anyone has any. Nobody gets two."""
    earned: dict[Tally, Award] = {}
    for kind, (merit, counted) in _AWARDS.items():
        best = max(tallies, key=lambda tally: (merit(tally), -tally.points), default=None)
        if best is not None and merit(best) > 0:
            earned.setdefault(best, Award(kind, best.player, getattr(best, counted)))
    return [earned[tally] for tally in sorted(earned, key=lambda tally: tally.points)][:MAX_AWARDS]


def _luck(tally: Tally) -> float:
    # Points count the cells that were aimed at, so the rest fell open by themselves.
    cells_per_dig = tally.cells / max(tally.points - MINE_POINTS * tally.mines, 1)
    return cells_per_dig if cells_per_dig >= 2 else 0


def _care(tally: Tally) -> float:
    return 1 / tally.cells if tally.cells and not tally.mines else 0


_AWARDS: dict[AwardKind, tuple[Callable[[Tally], float], str]] = {
    "bomb_squad": (lambda tally: tally.mines, "mines"),
    "flag_bearer": (lambda tally: tally.flags, "flags"),
    "lucky_spade": (_luck, "cells"),
    "steady_hands": (_care, "cells"),
}
"""Each award's measure of merit, and the field of the tally that it reports."""
