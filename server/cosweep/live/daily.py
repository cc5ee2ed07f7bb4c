"""The daily boards and their tables, as every process shares them through the store."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

import msgspec

from cosweep.core.minefield import Minefield
from cosweep.game import daily
from cosweep.game.presets import PRESETS
from cosweep.game.round import Round
from cosweep.protocol.errors import BadMessage
from cosweep.protocol.http import DailyResult, DailyTable
from cosweep.runtime import clock
from cosweep.store import Store
from cosweep.store.daily import CREWS, Crew, Day, Result, Share
from cosweep.store.limits import DAILY_RESULTS
from cosweep.store.retry import with_retry

SHOWN_RESULTS = 100
NOBODY = "Removed"  # the name on a result whose players have all been removed
_MINE_SCORE = 2**40  # more milliseconds than any round takes, so mines count first


class Score(msgspec.Struct, array_like=True):
    """A result's data in the store. It is a stored format: fields keep their places."""

    names: list[str]
    mines: int
    milliseconds: int
    players: list[int] = []  # the seats that `names` are of; earlier releases stored none

    def as_result(self, id: str, crew: Crew) -> Result:
        rank = self.mines * _MINE_SCORE + min(self.milliseconds, _MINE_SCORE - 1)
        return Result(id, crew, rank, msgspec.msgpack.encode(self))


def read_day(date: str, difficulty: str) -> Day:
    """From someone's text, in which the date may be `today`."""
    date = clock.today() if date == "today" else date
    if not daily.is_date(date):
        raise BadMessage("The date must be today, or a real one as YYYY-MM-DD.")
    if difficulty not in PRESETS:
        raise BadMessage(f"The difficulty must be one of {', '.join(PRESETS)}.")
    return Day(date, difficulty)


async def deal(store: Store, day: Day, draw: Callable[[], Awaitable[Minefield]]) -> bytes:
    """The day's packed mines. Several processes may `draw` at once; the store keeps the first."""
    if (board := await with_retry(partial(store.daily.board, day))) is not None:
        return board
    while _clears_itself(minefield := await draw()):
        pass
    lifetime = daily.expires_at(day.date) - clock.now()
    if lifetime <= 0:  # The round has waited a month for its start, and has no table.
        return minefield.pack()
    return await with_retry(partial(store.daily.deal, day, minefield.pack(), lifetime))


def _clears_itself(minefield: Minefield) -> bool:
    """Whether the start alone would win, as it does on a rare beginner's board."""
    size = minefield.size
    round = Round(size, minefield.mines)
    round.start(minefield, 0)
    round.open_unclaimed(size.index(*size.centre), 0)
    return round.over


async def add_result(
    store: Store, day: Day, result_id: str, crew: Crew, score: Score, share: Share | None = None
) -> bool:
    """False if the share is spent."""
    return await with_retry(partial(store.daily.add, day, score.as_result(result_id, crew), share))


async def read_table(store: Store, day: Day, crew: Crew) -> DailyTable:
    # An import may have prolonged the store's copy.
    kept = clock.now() < daily.expires_at(day.date)
    results = await store.daily.results(day, crew, SHOWN_RESULTS) if kept else []
    scores = enumerate(map(read_score, results), 1)
    rows = [DailyResult(rank, s.names, s.mines, s.milliseconds) for rank, s in scores]
    return DailyTable(day.date, rows)


async def strike_names(store: Store, day: Day, names: Collection[str]) -> list[Score]:
    """Remove the results that hold any of these names, and return them."""
    scores = {result: read_score(result) for result in await _all_results(store, day)}
    struck = [result for result, score in scores.items() if set(score.names) & set(names)]
    await store.daily.strike(day, struck)
    return [scores[result] for result in struck]


async def withhold_name(
    store: Store, day: Day, result_id: str, player: int, name: str | None
) -> None:
    """Take a player out of one result. In one that lists no seats, they are found by `name`."""
    for result in await _all_results(store, day):
        if result.id != result_id:
            continue
        score = read_score(result)
        if player in score.players:
            del score.names[score.players.index(player)]
            score.players.remove(player)
        elif name in score.names and not score.players:
            score.names.remove(name)
        score.names = score.names or [NOBODY]
        await store.daily.rewrite(day, result, msgspec.msgpack.encode(score))


def read_score(result: Result) -> Score:
    return msgspec.msgpack.decode(result.data, type=Score)


async def _all_results(store: Store, day: Day) -> list[Result]:
    return [each for crew in CREWS for each in await store.daily.results(day, crew, DAILY_RESULTS)]
