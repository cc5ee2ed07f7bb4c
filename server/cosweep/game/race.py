"""A race: teams, each with its own copy of one minefield."""

from collections import Counter
from collections.abc import Collection

from cosweep.core.board import Status
from cosweep.core.errors import Forbidden, InvalidSettings
from cosweep.game.round import Round

NO_TEAM = 0
"""The team of those who sit out, and of everyone in a round that is no race."""


class Race:
    """`teams` maps seats to teams. It is the game's, and lasts from race to race."""

    def __init__(self, team_count: int, teams: dict[int, int]) -> None:
        self.team_count = team_count
        self._teams = teams
        self.racers: dict[int, int] = {}  # the teams as they stood at the start
        self.boards: dict[int, Round] = {}  # by team, in order; empty until the start

    @property
    def lineup(self) -> dict[int, int]:
        """Each player's team."""
        return self.racers or self._teams

    @property
    def team_numbers(self) -> list[int]:
        """Every team before the start, and after it those that take part."""
        return list(self.boards or range(1, self.team_count + 1))

    @property
    def decided(self) -> bool:
        boards = [round.board for round in self.boards.values()]
        return bool(self.cleared) or all(board.over for board in boards)

    @property
    def cleared(self) -> list[int]:
        return [team for team, round in self.boards.items() if round.board.status is Status.WON]

    def places(self) -> dict[int, int]:
        """By the fewest safe cells left. Ties share a place."""
        # A last chord can open the last safe cell and take the last life, and that is no win.
        ranks = {
            team: (round.board.safe_left, round.board.status is not Status.WON)
            for team, round in self.boards.items()
        }
        return {
            team: 1 + sum(other < rank for other in ranks.values()) for team, rank in ranks.items()
        }

    def fill_teams(self, seats: Collection[int]) -> None:
        """Before the start, put each seat without a team in the smallest."""
        if self.boards:
            return
        teams = self._teams
        for player in [p for p, team in teams.items() if p not in seats or team > self.team_count]:
            del teams[player]
        sizes = Counter(teams.values())
        for player in seats:
            if player not in teams:
                teams[player] = team = min(self.team_numbers, key=sizes.__getitem__)
                sizes[team] += 1

    def move(self, player: int, team: int | None) -> None:
        if self.boards:
            raise Forbidden("The race has started, so the teams stay as they are.")
        if team is not None and not 1 <= team <= self.team_count:
            raise InvalidSettings(f"team must be 1 to {self.team_count}, or null to sit out.")
        self._teams[player] = team or NO_TEAM

    def pick_racers(self, online: Collection[int]) -> dict[int, int]:
        """Who would race, and in which team, if it started now."""
        racers = {player: team for player, team in self._teams.items() if team and player in online}
        if len(set(racers.values())) < 2:
            raise Forbidden("A race needs two teams, each with a player who is online.")
        return racers

    def team_to_show(self, asked: int | None, *, ended: bool) -> int:
        """For an outsider who may look: the team asked for, the first placed, or the lowest."""
        if asked is not None and asked in self.team_numbers:
            return asked
        places = self.places() if ended else {}
        return min(self.team_numbers, key=lambda team: places.get(team, 0))
