"""Who sees what. A feed is one view of a game, and each connection reads exactly one."""

from cosweep.game.state import GameState

MAIN = 0
"""The feed of a round that everyone plays together."""


def feeds_of(state: GameState) -> range:
    return range(1)


def feed_for(state: GameState, player: int | None = None) -> int:
    """The feed that this player, or someone without a seat, may see.

    Sockets, HTTP, presence and the lobby all ask here.
    """
    return MAIN
