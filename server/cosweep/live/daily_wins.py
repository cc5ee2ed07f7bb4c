"""A game's daily wins: what its log says of each, and how each stands with its table."""

import asyncio
import hashlib
from functools import partial
from typing import NamedTuple

from cosweep.core.errors import Forbidden, NotFound
from cosweep.core.sentences import sentence, wording
from cosweep.game import entries
from cosweep.game.apply import apply
from cosweep.game.daily import closes_at
from cosweep.game.presets import Difficulty
from cosweep.game.standings import PastRound
from cosweep.game.state import GameState
from cosweep.live import daily
from cosweep.protocol import describe
from cosweep.protocol.daily import DailyWin, Obstacle
from cosweep.runtime import clock, costs
from cosweep.runtime.services import Services
from cosweep.store import Store
from cosweep.store.daily import Crew, Day, Standing
from cosweep.store.limits import DAILY_RESULTS
from cosweep.store.retry import with_retry

# The round is played through again, which must stay cheap. This holds over 5,000 moves.
MAX_LOG_BYTES = 256 * 1024


class Win(NamedTuple):
    """What can never change about a daily round that was won."""

    round: int
    result_id: str
    date: str
    difficulty: Difficulty
    board: bytes
    mines: int
    milliseconds: int
    movers: list[int]
    credited: list[int]  # those of the movers who left a mark, and so are named
    bots: bool
    practice: bool

    @property
    def day(self) -> Day:
        return Day(self.date, self.difficulty)

    @property
    def crew(self) -> Crew:
        return "solo" if len(self.movers) == 1 else "team"

    def score(self, state: GameState) -> daily.Score:
        """With the names that its players have now."""
        seats = [state.roster.seats[id] for id in self.credited if id in state.roster.seats]
        names = [seat.name for seat in seats] or [daily.NOBODY]
        return daily.Score(names, self.mines, self.milliseconds, [seat.id for seat in seats])


def result_id(game: str, round: int) -> str:
    """A game's id lets anyone watch it, so a table holds only a digest."""
    return hashlib.sha256(f"{game}/{round}".encode()).hexdigest()[:24]


async def read_win(services: Services, game: str, past: PastRound, payer: str) -> Win | None:
    """Play a won round again, or return None if it was no daily one.

    Raises `Forbidden` if it has too many moves for that.
    """
    state = None
    movers: set[int] = set()
    number, last = past.first, past.first  # The opening alone says whether it is worth going on.
    while state is None or not state.round.over:
        page = await with_retry(partial(services.store.log.read_range, game, number, last))
        if not page or page[0].position.number != number:
            raise NotFound(sentence("This game no longer keeps round {round}.", round=past.round))
        size = min(sum(len(entry.data) for entry in page), MAX_LOG_BYTES)
        services.quotas.owe(payer, size * costs.LOADED_BYTE)
        for (number, _), data in page:
            if state is None:
                state = GameState.start(number, entries.decode(data), len(data))
                if state.daily_board is None:
                    return None
                practice = state.daily_board in state.options.dailies
            elif not state.round.over:
                if state.log_bytes + len(data) > MAX_LOG_BYTES:
                    raise Forbidden("That round has too many moves to go in the table.")
                effect = apply(state, number, entries.decode(data), len(data))
                movers.update(*(change.movers for change in effect.boards.values()))
        number, last = number + 1, past.last
        await asyncio.sleep(0)
    round, settings, date = state.round, state.opening.settings, state.mode.settings.date
    assert date
    assert settings.difficulty
    assert round.board.minefield
    return Win(
        round=past.round,
        result_id=result_id(game, past.round),
        date=date,
        difficulty=settings.difficulty,
        board=round.board.minefield.pack(),
        mines=settings.lives - round.board.lives,
        milliseconds=(round.ended_at or 0) - (round.started_at or 0),
        movers=sorted(movers),
        credited=[tally.player for tally in describe.result(state).tallies],
        bots=bool(round.bots),
        practice=practice,
    )


async def describe_win(store: Store, state: GameState, win: Win) -> tuple[DailyWin, str | None]:
    """The win as clients are told it, and the sentence that refuses to publish it, if any."""
    score = win.score(state)
    result = score.as_result(win.result_id, win.crew)
    standing = await with_retry(partial(store.daily.standing, win.day, result))
    refusal = None if standing.listed else await _refusal(store, win)
    obstacle = None if standing.listed else refusal or _kept_out(standing)
    told = DailyWin(
        round=win.round,
        date=win.date,
        difficulty=win.difficulty,
        crew=win.crew,
        mines=win.mines,
        milliseconds=win.milliseconds,
        players=win.movers,
        names=(daily.read_score(standing.listed) if standing.listed else score).names,
        place=None if obstacle else standing.ahead + 1,
        published=standing.listed is not None,
        practice=win.practice,
        obstacle=Obstacle(str(obstacle), **wording(obstacle)) if obstacle else None,
    )
    return told, refusal


async def _refusal(store: Store, win: Win) -> str | None:
    if win.bots:
        return sentence("A bot moved in that round, so it cannot go in the table.")
    if win.practice:
        return sentence("This game had started that board before. Only a first try counts.")
    if clock.now() >= closes_at(win.date):
        return sentence("The table for {date} closed when the next day ended.", date=win.date)
    if await with_retry(partial(store.daily.board, win.day)) != win.board:
        return sentence(
            "That round's board is not the one that this server has for {date}.", date=win.date
        )
    return None


def _kept_out(standing: Standing) -> str | None:
    """Programs expect an ack for such a `publish`, though the table does not take the result."""
    if standing.struck:
        return sentence("This server's operator has taken that result out of the table.")
    if standing.ahead >= DAILY_RESULTS:
        return sentence("The table is full of better results.")
    return None
