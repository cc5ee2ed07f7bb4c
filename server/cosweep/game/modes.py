"""The ways to play a round. Each answers for itself, so that callers need not ask which it is."""

from collections.abc import Callable, Collection, Container, Iterable
from typing import ClassVar

from cosweep.core.errors import Forbidden
from cosweep.core.minefield import Minefield
from cosweep.game.entries import Audience, ModeSettings
from cosweep.game.round import Round

NO_TEAM = 0
"""The team of those who sit out, and of everyone in a round that is no race."""


class Mode:
    """Everyone shares one board, which begins at its first reveal. Other modes override this."""

    waits_for_start: ClassVar[bool] = False
    """Whether the round begins with `start` and a countdown, which lay its mines."""

    def __init__(self, settings: ModeSettings, new_round: Callable[[], Round]) -> None:
        self.settings = settings
        self.round = new_round()  # the board that those without a team see
        self.boards = {NO_TEAM: self.round}  # those in play, by team
        self.racers: dict[int, int] = {}  # each player's team, as it stood at the start
        self.lineup = self.racers  # and as it stands now
        self.out_at: dict[int, int] = {}  # when each team that is out lost its last life

    @property
    def feeds(self) -> range:
        """There is a view of the round for each team, and one for those without."""
        return range(self.settings.teams + 1)

    def feed_for(self, player: int | None = None, asked: int | None = None) -> int:
        """The view that this player, or someone without a seat, may see. They `asked` for one."""
        return NO_TEAM

    def audience(self, chosen: Audience) -> Audience:
        """What watchers may do in this round, when the host has chosen this for the game."""
        return "watch" if self.waits_for_start else chosen

    def is_sidelined(self, player: int) -> bool:
        return False

    def has_company(self, player: int, people: Collection[int]) -> bool:
        """Whether a bot has one of these people, who are online, to make its guesses."""
        return True

    def chat_readers(self, player: int) -> list[int] | None:
        """Who may read what this player says now, or None for every player."""
        return None

    def places(self) -> dict[int, int]:
        """By team, once a round between teams has ended."""
        return {}

    def teams_in_play(self) -> set[int]:
        """The teams with a life left, while a round between teams runs."""
        return set()

    def seat(self, players: Collection[int]) -> None:
        """Hear who has a seat, after any change of the roster."""

    def set_team(self, player: int, team: int | None) -> None:
        raise Forbidden("This round is no race, so it has no teams.")

    def rebalance(self, newcomers: Iterable[int], absent: Container[int]) -> dict[int, int]:
        """The newcomers who belong in another team if the absent do not count, and that team."""
        return {}

    def entrants(self) -> set[int]:
        """Before the start, the players who will take part if they are online."""
        return set()

    def check_start(self, online: Collection[int] | None = None) -> None:
        """Refuse a start. `online` are the entrants who are here, once that is known."""
        if not self.waits_for_start:
            raise Forbidden(
                "Only a race or a daily round has a start. This one begins with a reveal."
            )
        if self.round.started_at is not None:
            raise Forbidden("This round has started already.")

    def start(self, minefield: Minefield, online: Collection[int], at: int) -> None:
        self.round.start(minefield, at)

    def check_finish(self) -> None:
        raise Forbidden("Only a race can be finished early. A new round ends any other.")

    def settle(self, at: int) -> Collection[int]:
        """A board has just been won or lost. Returns the teams whose boards this ends too."""
        return ()


class Daily(Mode):
    """Everyone shares the day's board, which the start deals."""

    waits_for_start = True
