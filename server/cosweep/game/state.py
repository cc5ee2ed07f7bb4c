"""A game's state, and what can be asked of it. `game.apply` makes it a pure function of its log."""

import copy
from collections.abc import Collection
from functools import partial

from cosweep.core.errors import Forbidden, GameOver, NotStarted, Stale
from cosweep.core.geometry import Size
from cosweep.core.sentences import sentence
from cosweep.game.blocked import Blocked, why_blocked
from cosweep.game.entries import (
    Audience,
    Batch,
    GameOptions,
    ModeSettings,
    Open,
    OpenWithExtras,
    OpenWithOptions,
    Seat,
    Unreadable,
)
from cosweep.game.modes import NO_TEAM, Daily, Mode
from cosweep.game.presets import Logic
from cosweep.game.race import Race
from cosweep.game.round import Round
from cosweep.game.standings import PastRound


class RosterChanged(Stale):
    """Someone came or went while a round was being opened, so the opening must be made again."""


class Halted(GameOver):
    """Applying one of the round's events has raised an error."""

    def __init__(self) -> None:
        super().__init__(sentence("The server could not go on with this round. Start a new one."))


class GameState:
    """`round` is the board that everyone plays. In a race each team has its own, and `round` is
    the untouched one that outsiders see, with the race's times and outcome.

    Invariant: `seq` is the number of the last entry that changed anything a client can see.
    """

    def __init__(self, number: int, opening: Open) -> None:
        self.number = self.seq = number
        self.past: list[PastRound] = []
        self._begin(opening, number)

    @classmethod
    def start(cls, number: int, batch: Batch, size: int) -> "GameState":
        """The state after a round's opening entry, which is `size` bytes long."""
        if len(batch.events) != 1 or not isinstance(opening := batch.events[0], Open):
            raise Unreadable("the log does not start with a round's opening")
        state = cls(number, opening)
        state.log_bytes = size
        return state

    @property
    def fixed_mines(self) -> bytes | None:
        return self.opening.rematch or self.opening.settings.layout

    @property
    def logic(self) -> Logic | None:
        """The reasoning that this round's no-guess board calls for, if a level was chosen."""
        return self.opening.logic if isinstance(self.opening, OpenWithExtras) else None

    @property
    def server_bots(self) -> list[int]:
        """The bots that a host has added."""
        seats = self.roster.seats.values()
        return [seat.id for seat in seats if seat.token is None and seat.id != self.options.crowd]

    @property
    def people(self) -> set[int]:
        """The players who are no bots."""
        return {seat.id for seat in self.roster.seats.values() if not seat.bot}

    @property
    def over(self) -> bool:
        return self.halted or self.round.over

    @property
    def awaits_first_reveal(self) -> bool:
        """Whether a reveal would lay the mines, and so must carry some."""
        return self.round.started_at is None and not (self.mode.waits_for_start or self.halted)

    @property
    def audience(self) -> Audience:
        """What watchers may do in this round."""
        return self.mode.audience(self.options.audience)

    @property
    def cells(self) -> int:
        """Of all the round's boards."""
        return self.mode.settings.cells(self.opening.settings)

    @property
    def daily_board(self) -> str | None:
        """The date and difficulty of a daily round, as `options.dailies` lists them."""
        date = self.mode.settings.date
        return date and f"{date}/{self.opening.settings.difficulty}"

    def team_of(self, player: int | None) -> int:
        return self.mode.lineup.get(player or 0, NO_TEAM)

    def round_of(self, team: int) -> Round:
        """A team's board; or `round`, for `NO_TEAM` and for every team before the start."""
        return self.mode.boards.get(team, self.round)

    def why_blocked(self, player: int, now: int) -> Blocked | None:
        return why_blocked(
            seated=player in self.roster.seats,
            over=self.over,
            waits_for_start=self.mode.waits_for_start,
            started_at=self.round.started_at,
            sidelined=self.mode.is_sidelined(player),
            stunned_until=self.round_of(self.team_of(player)).stunned.get(player, 0),
            now=now,
        )

    def all_points(self) -> dict[int, int]:
        """Of every team. Those of a race's rivals are secret while it runs."""
        rounds = self.mode.boards.values()
        return {player: points for round in rounds for player, points in round.points.items()}

    def summary(self) -> PastRound:
        """The current round, as it would be remembered if another began now."""
        round, settings = self.round, self.opening.settings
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
            dict.fromkeys(self.mode.racers, 0) | self.all_points() if round.over else {},
            self.mode.racers,
            self.mode.places(),
        )

    def finished_rounds(self) -> list[PastRound]:
        """Those that are kept, the oldest first."""
        return [*self.past, self.summary()] if self.round.over else self.past

    def check_deal(self, deal: str | None) -> None:
        if deal is not None and deal != self.deal:
            raise Stale("The board has changed since you aimed. Look again.")

    def check_seat(self, player: int) -> Seat:
        seat = self.roster.seats.get(player)
        if seat is None:
            raise Forbidden("You no longer have a seat in this game.")
        return seat

    def check_turn(self, player: int, deal: str | None) -> Seat:
        if deal != self.deal:
            self.check_deal(deal)
        seat = self.roster.seats.get(player) or self.check_seat(player)
        if self.halted:
            raise Halted
        return seat

    def check_not_halted(self) -> None:
        if self.halted:
            raise Halted

    def check_start(self, deal: str, online: Collection[int] | None = None) -> None:
        """`online` are the entrants who are here, once that is known."""
        self.check_deal(deal)
        self.mode.check_start()
        self.check_not_halted()
        self.mode.check_start(online)

    def check_finish(self, deal: str, now: int) -> None:
        self.check_deal(deal)
        self.mode.check_finish()
        self.check_not_halted()
        self.round.check_ongoing()
        if self.round.started_at is None or now < self.round.started_at:
            raise NotStarted("This race has not begun, so it cannot be finished.")

    def check_opening(self, opening: Open) -> None:
        """An opening counts only if it names the round, deal and roster that it follows."""
        if opening.round != self.opening.round + 1:
            raise Stale("A teammate has started the next round already.")
        if not self.halted:
            self.check_deal(opening.follows)
        if opening.roster.revision != self.roster.revision:
            raise RosterChanged("Players kept coming and going. Try again.")

    def open_round(self, opening: Open, number: int) -> None:
        self.check_opening(opening)
        past = [*self.past, self.summary()]
        self._begin(opening, number)
        self.past = past[max(len(past) - opening.keep, 0) :]

    def halt(self) -> None:
        """A board may be half changed, so nothing more is shown of the round or done to it."""
        self.halted = True
        self.clear_boards()

    def clear_boards(self) -> None:
        self.mode = _new_mode(self.opening, self.options)
        self.round = self.mode.round

    def fill_teams(self) -> None:
        crowd = self.options.crowd
        self.mode.seat(dict.fromkeys(seat for seat in self.roster.seats if seat != crowd))

    def _begin(self, opening: Open, number: int) -> None:
        options = opening.options if isinstance(opening, OpenWithOptions) else GameOptions()
        options = copy.deepcopy(options)
        self.mode = _new_mode(opening, options)  # first, since bad settings must change nothing
        self.round = self.mode.round
        self.opening: Open = opening
        self.options: GameOptions = options
        self.first = number
        self.roster = copy.deepcopy(opening.roster)
        self.public = opening.settings.public
        self.open_table = isinstance(opening, OpenWithExtras) and opening.open_table
        self.deal = opening.deal
        self.time = 0  # the latest of this round's entries' times, so it never goes back
        self.clock_lead = 0  # not from the log, and no rule reads it: see `live.clock_lead`
        self.ballots = 0  # played in this round
        self.halted = False
        self.log_bytes = 0
        self.fill_teams()


def _new_mode(opening: Open, options: GameOptions) -> Mode:
    board = opening.settings
    new_round = partial(Round, Size(board.rows, board.cols), board.mines, board.lives, board.flags)
    settings = opening.mode if isinstance(opening, OpenWithOptions) else ModeSettings()
    if settings.teams:
        return Race(settings, new_round, options.teams)
    return (Daily if settings.date else Mode)(settings, new_round)
