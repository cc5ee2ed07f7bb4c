"""A game's state in the protocol's terms, for live views and records alike."""

import numpy as np
from msgspec import UNSET

from cosweep.core.symbols import EXPLODED
from cosweep.game import race as race_mode
from cosweep.game import standings as _standings
from cosweep.game.modes import NO_TEAM
from cosweep.game.round import Round
from cosweep.game.state import GameState
from cosweep.protocol.awards import choose_awards
from cosweep.protocol.server import Award, Player, Race, Result, Standing, Tally, TeamProgress
from cosweep.protocol.settings import FixedMines, ShownSettings


def players(state: GameState) -> list[Player]:
    crowd = state.options.crowd
    seats = state.roster.seats.values()
    added = state.server_bots
    return [
        Player(s.id, s.name, s.host, s.bot, s.id == crowd, s.id in added, s.is_open) for s in seats
    ]


def result(state: GameState, team: int = NO_TEAM) -> Result:
    round = state.round_of(team)
    return Result(_tallies(round), round.hints, bool(round.bots), _awards(state))


def _awards(state: GameState) -> list[Award]:
    """For people and the crowd, in a round that had more than one player."""
    if not state.round.over or len(state.all_points()) < 2:
        return []
    rounds = state.mode.boards.values()
    # Not from the roster, which can change after the end, when a result must not.
    bots = {bot for round in rounds for bot in round.bots} - {state.options.crowd}
    tallies = [tally for round in rounds for tally in _tallies(round)]
    return choose_awards([tally for tally in tallies if tally.player not in bots])


def _tallies(round: Round) -> list[Tally]:
    owned = round.owners.cells()
    exploded = np.frombuffer(round.face, dtype=np.uint8)[owned] == EXPLODED
    flags = round.owners.count_by_player(owned[~exploded])
    mines = round.owners.count_by_player(owned[exploded])
    columns = (round.opened, flags, mines, round.points)
    return [
        Tally(player, *(column.get(player, 0) for column in columns))
        for player in sorted({*round.opened, *flags, *round.points})
    ]


def stunned(state: GameState, round: Round) -> list[tuple[int, int]]:
    """Who may move again when, by this process's clock."""
    return sorted((player, until - state.clock_lead) for player, until in round.stunned.items())


def points(state: GameState, round: Round) -> dict[int, int]:
    """Until a race ends, a team sees only its own: a rival's would betray their moves."""
    return state.all_points() if state.round.over else round.points


def standings(state: GameState) -> tuple[list[Standing], int]:
    """And the number of rounds that they cover."""
    rounds = [past for past in state.finished_rounds() if past.status != "abandoned"]
    rows = _standings.standings(rounds, state.roster.seats)
    return [Standing(*row) for row in rows], len(rounds)


def race(state: GameState, team: int) -> Race | None:
    """All that rivals may know of each other, for one who sees this team's board."""
    if not isinstance(mode := state.mode, race_mode.Race):
        return None
    places = mode.places()
    members: dict[int, list[int]] = {number: [] for number in mode.team_numbers}
    for player, number in sorted(mode.lineup.items()):
        if number in members and player in state.roster.seats:
            members[number].append(player)
    boards = []
    for number, racers in members.items():
        board = state.round_of(number).board
        place, out_at = places.get(number), mode.out_at.get(number)
        boards.append(TeamProgress(number, racers, board.safe_left, board.lives, place, out_at))
    return Race(team or None, boards, _standings.winning_teams(places))


def settings(state: GameState) -> ShownSettings:
    settings, mode, options = state.opening.settings, state.mode.settings, state.options
    fixed = state.fixed_mines is not None
    set_aside = FixedMines(
        settings.layout is not None, settings.first_click, settings.no_guess, state.logic
    )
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
        public=state.public,
        custom=fixed or settings.seed is not None or mode.date is not None,
        stun=mode.stun,
        teams=mode.teams,
        show_boards=mode.show_boards,
        daily=mode.date is not None,
        date=mode.date,
        title=options.title,
        audience=options.audience,
        vote_seconds=options.vote_seconds,
        knocking=options.knocking,
        open=state.open_table,
        logic=None if fixed else state.logic,
        fixed_mines=set_aside if fixed else UNSET,
    )
