"""Who sees what. A feed is one view of a game, and each connection reads exactly one.

A feed has its team's number. `NO_TEAM` is the one feed of a round that everyone plays together,
and in a race the untouched board of those outside it.
"""

from cosweep.game.race import NO_TEAM
from cosweep.game.state import GameState


def feeds_of(state: GameState) -> range:
    return range(state.mode.teams + 1)


def feed_for(state: GameState, player: int | None = None, asked: int | None = None) -> int:
    """The feed that this player, or someone without a seat, may see. They `asked` for a team's.

    Sockets, HTTP, presence and the lobby all ask here.
    """
    race, team = state.race, state.team_of(player)
    if race is None or team != NO_TEAM or not (state.mode.show_boards or state.round.over):
        return team
    return race.team_to_show(asked, ended=state.round.over)
