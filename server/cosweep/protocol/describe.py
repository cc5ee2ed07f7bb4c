"""A game's settings, players and result in the protocol's settings, for live views and records."""

from collections import Counter

from cosweep.core.symbols import EXPLODED
from cosweep.game.state import GameState
from cosweep.protocol.server import Player, Result, Tally
from cosweep.protocol.settings import ShownSettings


def players(state: GameState) -> list[Player]:
    return [Player(seat.id, seat.name, seat.host, seat.bot) for seat in state.roster.seats.values()]


def result(state: GameState) -> Result:
    round = state.round
    marks = Counter(round.owners.values())
    hits = Counter(who for cell, who in round.owners.items() if round.face[cell] == EXPLODED)
    tallies = [
        Tally(player, round.opened.get(player, 0), marks[player] - hits[player], hits[player])
        for player in sorted({*round.opened, *marks})
    ]
    return Result(tallies, state.hints, state.bots)


def settings(state: GameState) -> ShownSettings:
    settings, fixed = state.opening.settings, state.fixed_mines is not None
    return ShownSettings(
        difficulty=settings.difficulty,
        rows=settings.rows,
        cols=settings.cols,
        mines=settings.mines,
        first_click="any" if fixed else settings.first_click,
        lives=settings.lives,
        flags=settings.flags,
        no_guess=settings.no_guess and not fixed,
        hints=settings.hints,
        public=settings.public,
        custom=fixed or settings.seed is not None,
    )
