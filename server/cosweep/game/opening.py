"""Making the entry that opens a round."""

import copy
from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from cosweep.game.entries import (
    GameOptions,
    ModeSettings,
    Open,
    OpenWithExtras,
    OpenWithOptions,
    Roster,
    RoundSettings,
)
from cosweep.game.presets import Logic
from cosweep.game.race import join_smallest
from cosweep.game.standings import rounds_to_keep
from cosweep.game.state import GameState


class RoundPlan(NamedTuple):
    """All of a round's settings. Each format has added a part."""

    settings: RoundSettings
    mode: ModeSettings
    logic: Logic | None = None

    @classmethod
    def like(cls, state: GameState) -> "RoundPlan":
        """Those of the current round."""
        return cls(state.opening.settings, state.mode.settings, state.logic)

    @property
    def cells(self) -> int:
        return self.mode.cells(self.settings)


class GamePlan(NamedTuple):
    """All of a new game's settings."""

    round: RoundPlan
    options: GameOptions
    open_table: bool = False


def first_opening(deal: str, plan: GamePlan, roster: Roster, keep: int) -> Open:
    return _in_oldest_format(
        OpenWithExtras(
            rules=1,
            round=1,
            follows=None,
            deal=deal,
            settings=plan.round.settings,
            rematch=None,
            roster=roster,
            keep=keep,
            mode=plan.round.mode,
            options=plan.options,
            logic=plan.round.logic,
            open_table=plan.open_table,
        )
    )


def next_opening(
    state: GameState,
    deal: str,
    plan: RoundPlan,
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
    today = plan.mode.date or ""
    carried = replace(
        options,
        teams=_next_teams(state, plan.mode, absent),
        crowd=options.crowd if options.crowd in seats else None,
        erased={player: when for player, when in options.erased.items() if when >= oldest},
        dailies=[board for board in options.dailies if board >= today],
    )
    return _in_oldest_format(
        OpenWithExtras(
            rules=1,
            round=round,
            follows=None if state.halted else state.deal,
            deal=deal,
            settings=replace(plan.settings, public=state.public),
            rematch=rematch,
            roster=copy.deepcopy(state.roster),
            keep=keep,
            mode=plan.mode,
            options=carried,
            logic=plan.logic,
            open_table=state.open_table,
        )
    )


def without_team(state: GameState, mode: ModeSettings) -> list[int]:
    """The players whom a round of this mode would have to put in a team."""
    teams, crowd = state.options.teams, state.options.crowd
    players = [seat for seat in state.roster.seats if seat != crowd] if mode.teams else []
    return [player for player in players if player not in teams or teams[player] > mode.teams]


def _next_teams(state: GameState, mode: ModeSettings, absent: Container[int]) -> dict[int, int]:
    seats = state.roster.seats
    teams = {player: team for player, team in state.options.teams.items() if player in seats}
    if absent and (present := [p for p in without_team(state, mode) if p not in absent]):
        teams = {player: team for player, team in teams.items() if team <= mode.teams}
        teams |= join_smallest(present, teams, mode.teams, absent)
    return teams


def _in_oldest_format(opening: OpenWithExtras) -> Open:
    """A game that uses nothing of a later format stays in one that older servers can open."""
    seats = opening.roster.seats.values()
    if opening.logic or opening.open_table or any(seat.is_open for seat in seats):
        return opening
    plain = opening.mode == ModeSettings() and opening.options == GameOptions()
    kind = Open if plain and not any(seat.was_admitted for seat in seats) else OpenWithOptions
    return kind(*(getattr(opening, name) for name in kind.__struct_fields__))
