"""The daily board, through the client."""

import datetime

import pytest

from cosweep.client import Refused, create, daily_table, join
from cosweep.solver import analyse


async def test_a_daily_win_is_published_and_read_back_from_its_table(server):
    made = await create(server.url, daily=True, difficulty="beginner")
    async with join(made.host_url, name="Ada of the client") as ada:
        await ada.start()
        with pytest.raises(Refused):
            await ada.publish()
        while await ada.ready():
            await ada.reveal(*min(analyse(ada.board.rows(), 10).safe))
        await ada.publish()
        assert [(win.crew, win.published) for win in ada.board.daily_wins] == [("solo", True)]
    date = datetime.date.fromisoformat(ada.board.settings.date)
    solo, team = [await daily_table(server.url, date=date, crew=crew) for crew in ("solo", "team")]
    (result,) = [result for result in solo.results if result.names == ["Ada of the client"]]
    assert (result.mines, result.milliseconds) == (0, ada.board.ended_at - ada.board.started_at)
    assert (solo.date, result in team.results) == (str(date), False)


async def test_a_table_that_cannot_exist_is_refused_with_the_cause(server):
    with pytest.raises(Refused, match="YYYY-MM-DD"):
        await daily_table(server.url, date="yesterday")
