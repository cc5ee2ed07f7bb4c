"""A game's state, as a pure function of its log."""

import copy

from cosweep.core.errors import Forbidden, GameOver, NotFound, Refusal, Stale
from cosweep.core.geometry import Size
from cosweep.game import play, roster
from cosweep.game.effect import Effect
from cosweep.game.entries import (
    Ballot,
    Batch,
    Chord,
    Configure,
    Erase,
    Event,
    FirstReveal,
    Flag,
    GameOptions,
    Hinted,
    Mode,
    Open,
    OpenWithOptions,
    Remove,
    Reveal,
    RosterEvent,
    Seat,
    SetTeam,
    Start,
    Unlist,
    Unreadable,
)
from cosweep.game.race import NO_TEAM, Race
from cosweep.game.round import Round
from cosweep.game.standings import PastRound


class RosterChanged(Stale):
    """Someone came or went while a round was being opened, so the opening must be made again."""


class GameState:
    """`round` is the board that everyone plays. In a race each team has its own, and `round` is
    the untouched one that outsiders see, with the race's times and outcome.

    Invariant: `seq` is the number of the last entry that changed anything a client can see.
    """

    def __init__(self, number: int, opening: Open) -> None:
        self.number = self.seq = number
        self.past: list[PastRound] = []
        self._begin(opening)

    @classmethod
    def start(cls, number: int, batch: Batch, size: int) -> "GameState":
        """The state after a round's opening entry, which is `size` bytes long."""
        if len(batch.events) != 1 or not isinstance(opening := batch.events[0], Open):
            raise Unreadable("the log does not start with a round's opening")
        state = cls(number, opening)
        state.log_bytes = size
        return state

    def _begin(self, opening: Open) -> None:
        self.round = _fresh_round(opening)
        self.opening = opening
        self.first = self.number
        self.roster = copy.deepcopy(opening.roster)
        self.mode, self.options = Mode(), GameOptions()
        if isinstance(opening, OpenWithOptions):
            self.mode, self.options = opening.mode, copy.deepcopy(opening.options)
        self.race = Race(self.mode.teams, self.options.teams) if self.mode.teams else None
        self.public = opening.settings.public
        self.deal = opening.deal
        self.time = 0  # the latest of this round's entries' times, so it never goes back
        self.ballots = 0  # played in this round
        self.halted = False
        self.log_bytes = 0
        self._fill_teams()

    @property
    def fixed_mines(self) -> bytes | None:
        return self.opening.rematch or self.opening.settings.layout

    @property
    def server_bots(self) -> list[int]:
        """The bots that a host has added."""
        seats = self.roster.seats.values()
        return [seat.id for seat in seats if seat.token is None and seat.id != self.options.crowd]

    @property
    def over(self) -> bool:
        return self.halted or self.round.over

    @property
    def cells(self) -> int:
        """Of all the round's boards."""
        return self.mode.cells(self.opening.settings)

    @property
    def daily_board(self) -> str | None:
        """The date and difficulty of a daily round, as `options.dailies` lists them."""
        return self.mode.date and f"{self.mode.date}/{self.opening.settings.difficulty}"

    def fresh_round(self) -> Round:
        return _fresh_round(self.opening)

    def team_of(self, player: int | None) -> int:
        return self.race.lineup.get(player or 0, NO_TEAM) if self.race else NO_TEAM

    def round_of(self, team: int) -> Round:
        """A team's board; or `round`, for `NO_TEAM` and for every team before the start."""
        return self.race.boards.get(team, self.round) if self.race else self.round

    def all_points(self) -> dict[int, int]:
        """Of every team. Those of a race's rivals are secret while it runs."""
        rounds = self.race.boards.values() if self.race else (self.round,)
        return {player: points for round in rounds for player, points in round.points.items()}

    def summary(self) -> PastRound:
        """The current round, as it would be remembered if another began now."""
        round, settings = self.round, self.opening.settings
        racers, cleared = (self.race.racers, self.race.cleared) if self.race else ({}, [])
        return PastRound(
            self.opening.round,
            self.first,
            self.number,
            "abandoned" if not round.over else "won" if round.status == "won" else "lost",
            settings.rows,
            settings.cols,
            settings.mines,
            round.started_at,
            round.ended_at,
            dict.fromkeys(racers, 0) | self.all_points() if round.over else {},
            [player for player, team in racers.items() if team in cleared],
        )

    def finished_rounds(self) -> list[PastRound]:
        """Those that are kept, the oldest first."""
        return [*self.past, self.summary()] if self.round.over else self.past

    def apply(self, number: int, batch: Batch, size: int) -> Effect:
        """Take the next entry, which is `size` bytes long. This never raises."""
        effect, at = Effect(), batch.at
        if at > self.time:
            self.time = at
        for position, event in enumerate(batch.events):
            try:
                if isinstance(event, (Reveal, Flag, Chord, FirstReveal)):
                    play.move(self, event, at, effect)
                else:
                    self._take(event, number, at, effect)
            except Refusal as refusal:
                effect.refusals[position] = refusal.with_traceback(None)
            except Exception as fault:
                # The board may be half changed, so nothing more is shown of it or done to it.
                self.round, self.halted = _fresh_round(self.opening), True
                self.race = self.race and Race(self.mode.teams, self.options.teams)
                effect.fault, effect.replaced = fault, True
                effect.refusals[position] = _halted()
        self.number = number
        self.log_bytes += size
        if effect.boards or effect.roster_changed or effect.replaced:
            self.seq = number
        return effect

    def check_deal(self, deal: str | None) -> None:
        if deal is not None and deal != self.deal:
            raise Stale("The board has changed since you aimed. Look again.")

    def check_seat(self, player: int) -> Seat:
        seat = self.roster.seats.get(player)
        if seat is None:
            raise Forbidden("You no longer have a seat in this game.")
        return seat

    def check_turn(self, player: int, deal: str | None) -> Seat:
        self.check_deal(deal)
        seat = self.check_seat(player)
        self.check_not_halted()
        return seat

    def check_not_halted(self) -> None:
        if self.halted:
            raise _halted()

    def check_opening(self, opening: Open) -> None:
        """An opening counts only if it names the round, deal and roster that it follows."""
        if opening.round != self.opening.round + 1:
            raise Stale("A teammate has started the next round already.")
        if not self.halted:
            self.check_deal(opening.follows)
        if opening.roster.revision != self.roster.revision:
            raise RosterChanged("Players kept coming and going. Try again.")

    def _take(self, event: Event, number: int, at: int, effect: Effect) -> None:
        if isinstance(event, Hinted):
            play.hint(self, event)
        elif isinstance(event, Start):
            play.start(self, event, effect)
        elif isinstance(event, Ballot):
            play.ballot(self, event, at, effect)
        elif isinstance(event, Open):
            self._open(event, number)
            effect.replaced = True
        else:
            self._change_game(event, effect)
            # An opening carries all of this, and by the revision it cannot undo any.
            self.roster.revision += 1
            effect.roster_changed = True
            self._fill_teams()

    def _open(self, opening: Open, number: int) -> None:
        self.check_opening(opening)
        past = [*self.past, self.summary()]
        self._begin(opening)
        self.first = number
        self.past = past[max(len(past) - opening.keep, 0) :]

    def _change_game(self, event: Event, effect: Effect) -> None:
        if isinstance(event, Configure):
            self._configure(event)
            effect.reconfigured = True
        elif isinstance(event, Unlist):
            self.public, self.options.unlisted = False, True
            effect.reconfigured = True
        elif isinstance(event, SetTeam):
            self._set_team(event)
        elif isinstance(event, Erase):
            self._erase(event)
            effect.removed = effect.erased = event.player
        else:
            assert isinstance(event, RosterEvent)
            roster.change(self.roster, event)
            if isinstance(event, Remove):
                effect.removed = event.player

    def _configure(self, change: Configure) -> None:
        options = self.options
        if change.public and options.unlisted:
            raise Forbidden("This server's operator has taken this game out of the lobby for good.")
        if change.public is not None:
            self.public = change.public
        if change.title is not None:
            options.title = change.title or None
        if change.knocking is not None:
            options.knocking = change.knocking
        options.audience = change.audience or options.audience
        options.vote_seconds = change.vote_seconds or options.vote_seconds

    def _set_team(self, event: SetTeam) -> None:
        if self.race is None:
            raise Forbidden("This round is no race, so it has no teams.")
        if roster.find(self.roster, event.player).id == self.options.crowd:
            raise Forbidden("The crowd takes no part in races.")
        self.race.move(event.player, event.team)

    def _erase(self, event: Erase) -> None:
        if not 1 <= event.player <= self.roster.last_seat:
            raise NotFound(f"Player {event.player} never had a seat in this game.")
        if event.player in self.roster.seats:
            roster.change(self.roster, Remove(event.player, event.play_key))
        self.options.erased.setdefault(event.player, self.opening.round)

    def _fill_teams(self) -> None:
        if self.race is not None:
            crowd = self.options.crowd
            self.race.fill_teams(dict.fromkeys(s for s in self.roster.seats if s != crowd))


def _fresh_round(opening: Open) -> Round:
    settings = opening.settings
    return Round(Size(settings.rows, settings.cols), settings.mines, settings.lives, settings.flags)


def _halted() -> GameOver:
    return GameOver("The server could not go on with this round. Start a new one.")
