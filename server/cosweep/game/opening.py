"""Making the entry that opens a round."""

import copy
from collections.abc import Container

from msgspec.structs import replace

from cosweep.game.entries import (
    GameOptions,
    ModeSettings,
    Open,
    OpenWithOptions,
    Roster,
    RoundSettings,
)
from cosweep.game.race import join_smallest
from cosweep.game.roster import was_admitted
from cosweep.game.standings import rounds_to_keep
from cosweep.game.state import GameState


def first_opening(
    deal: str,
    settings: RoundSettings,
    mode: ModeSettings,
    options: GameOptions,
    roster: Roster,
    keep: int,
) -> Open:
    return _in_oldest_format(
        OpenWithOptions(1, 1, None, deal, settings, None, roster, keep, mode, options)
    )


def next_opening(
    state: GameState,
    deal: str,
    settings: RoundSettings,
    mode: ModeSettings,
    rematch: bytes | None,
    keep: int,
    absent: Container[int] = (),
) -> Open:
    """It carries all that outlasts a round, so that earlier rounds can be dropped.

    `keep` counts only rounds in which a cell was opened. The `absent` make no team larger.
    """
    keep = rounds_to_keep([*state.past, state.summary()], keep)
    round, options, seats = state.opening.round + 1, state.options, state.roster.seats
    oldest = max(round - keep, state.past[0].round if state.past else round - 1)
    today = mode.date or ""
    teams = {player: team for player, team in options.teams.items() if player in seats}
    if absent and (present := [p for p in without_team(state, mode) if p not in absent]):
        teams = {player: team for player, team in teams.items() if team <= mode.teams}
        teams |= join_smallest(present, teams, mode.teams, absent)
    carried = replace(
        options,
        teams=teams,
        crowd=options.crowd if options.crowd in seats else None,
        erased={player: when for player, when in options.erased.items() if when >= oldest},
        dailies=[board for board in options.dailies if board >= today],
    )
    return _in_oldest_format(
        OpenWithOptions(
            rules=1,
            round=round,
            follows=None if state.halted else state.deal,
            deal=deal,
            settings=replace(settings, public=state.public),
            rematch=rematch,
            roster=copy.deepcopy(state.roster),
            keep=keep,
            mode=mode,
            options=carried,
        )
    )


def without_team(state: GameState, mode: ModeSettings) -> list[int]:
    """The players whom a round of this mode would have to put in a team."""
    teams, crowd = state.options.teams, state.options.crowd
    players = [seat for seat in state.roster.seats if seat != crowd] if mode.teams else []
    return [player for player in players if player not in teams or teams[player] > mode.teams]


def _in_oldest_format(opening: OpenWithOptions) -> Open:
    """A game that uses nothing of format 2 stays in format 1, which older servers can open."""
    admitted = any(map(was_admitted, opening.roster.seats.values()))
    if admitted or opening.mode != ModeSettings() or opening.options != GameOptions():
        return opening
    return Open(*(getattr(opening, name) for name in Open.__struct_fields__))
