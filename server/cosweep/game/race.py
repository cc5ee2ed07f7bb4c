"""A race: teams, each with its own copy of one minefield."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable

from cosweep.core.board import Status
from cosweep.core.errors import Forbidden, bad_setting
from cosweep.core.minefield import Minefield
from cosweep.game.entries import ModeSettings
from cosweep.game.modes import NO_TEAM, Mode
from cosweep.game.round import Round


class Race(Mode):
    """`round` stays untouched, and has the race's times and outcome. `boards` come at the start.

    `teams` maps seats to teams. It is the game's, and lasts from race to race.
    """

    waits_for_start = True

    def __init__(
        self, settings: ModeSettings, new_round: Callable[[], Round], teams: dict[int, int]
    ) -> None:
        super().__init__(settings, new_round)
        self._new_round = new_round
        self.boards = {}
        self.lineup = teams

    @property
    def team_numbers(self) -> list[int]:
        """Every team before the start, and after it those that take part."""
        return list(self.boards or self.feeds[1:])

    def feed_for(self, player: int | None = None, asked: int | None = None) -> int:
        """An outsider who may look gets the team asked for, the first placed, or the lowest."""
        team = self.lineup.get(player or 0, NO_TEAM)
        if team != NO_TEAM or not (self.settings.show_boards or self.round.over):
            return team
        if asked is not None and asked in self.team_numbers:
            return asked
        places = self.places()
        return min(self.team_numbers, key=lambda team: places.get(team, 0))

    def is_sidelined(self, player: int) -> bool:
        return player not in self.racers or self.boards[self.racers[player]].board.over

    def has_company(self, player: int, people: Collection[int]) -> bool:
        team = self.lineup.get(player)
        return any(self.lineup.get(person) == team for person in people)

    def chat_readers(self, player: int) -> list[int] | None:
        if self.round.over or player not in self.racers:
            return None
        return [racer for racer, team in self.racers.items() if team == self.racers[player]]

    def places(self) -> dict[int, int]:
        """By the fewest safe cells left. Ties share a place."""
        if not self.round.over:
            return {}
        # A last chord can open the last safe cell and take the last life, and that is no win.
        ranks = {
            team: (round.board.safe_left, round.board.status is not Status.WON)
            for team, round in self.boards.items()
        }
        return {
            team: 1 + sum(other < rank for other in ranks.values()) for team, rank in ranks.items()
        }

    def teams_in_play(self) -> set[int]:
        return set() if self.round.over else self.boards.keys() - self.out_at.keys()

    def seat(self, players: Collection[int]) -> None:
        """Before the start, put each player without a team in the smallest."""
        if self.boards:
            return
        teams = self.lineup
        for player, team in list(teams.items()):
            if player not in players or team > self.settings.teams:
                del teams[player]
        teams |= join_smallest(players, teams, self.settings.teams)

    def rebalance(self, newcomers: Iterable[int], absent: Container[int]) -> dict[int, int]:
        entrants = self.entrants()
        moving = [player for player in newcomers if player in entrants]
        staying = {player: self.lineup[player] for player in entrants.difference(moving)}
        teams = join_smallest(moving, staying, self.settings.teams, absent)
        return {player: team for player, team in teams.items() if team != self.lineup[player]}

    def set_team(self, player: int, team: int | None) -> None:
        if self.boards:
            raise Forbidden("The race has started, so the teams stay as they are.")
        if team is not None and not 1 <= team <= self.settings.teams:
            raise bad_setting(
                "team", f"team must be 1 to {self.settings.teams}, or null to sit out."
            )
        self.lineup[player] = team or NO_TEAM

    def entrants(self) -> set[int]:
        return set() if self.boards else {player for player, team in self.lineup.items() if team}

    def check_start(self, online: Collection[int] | None = None) -> None:
        super().check_start()
        if online is not None and len(set(self._racers_among(online).values())) < 2:
            raise Forbidden("A race needs two teams, each with a player who is online.")

    def start(self, minefield: Minefield, online: Collection[int], at: int) -> None:
        self.line_up(self._racers_among(online))
        for round in self.round, *self.boards.values():
            round.start(minefield, at)

    def line_up(self, racers: dict[int, int]) -> None:
        """Fix the teams, and give each a fresh board."""
        self.racers = self.lineup = racers
        self.boards = {team: self._new_round() for team in sorted(set(racers.values()))}
        for round in self.boards.values():
            round.in_race = True

    def check_finish(self) -> None:
        pass

    def settle(self, at: int) -> Collection[int]:
        for team, round in self.boards.items():
            if round.board.status is Status.LOST:
                self.out_at.setdefault(team, max(at, round.started_at or at))
        statuses = {round.board.status for round in self.boards.values()}
        cleared = Status.WON in statuses
        if not cleared and Status.ONGOING in statuses:
            return ()
        self.round.end(Status.WON if cleared else Status.LOST, at)
        return self.boards

    def _racers_among(self, online: Collection[int]) -> dict[int, int]:
        return {player: team for player, team in self.lineup.items() if team and player in online}


def join_smallest(
    players: Iterable[int], teams: dict[int, int], team_count: int, absent: Container[int] = ()
) -> dict[int, int]:
    """A team for each of these players who has none: the smallest, or the lowest of equals."""
    sizes = Counter(team for player, team in teams.items() if player not in absent)
    joined = {}
    for player in players:
        if player not in teams:
            joined[player] = team = min(range(1, team_count + 1), key=sizes.__getitem__)
            sizes[team] += 1
    return joined
