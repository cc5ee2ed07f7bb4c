"""The export's format 1 is frozen: a file that an operator kept must open in every later release.

`format1/games.export` stands for such a file. Add others beside it, but never make it anew.
"""

from pathlib import Path

import pytest

from cosweep.live.moderation import list_games
from cosweep.runtime import clock
from cosweep.store.backup.file import EndRecord, pack, read_records
from cosweep.store.backup.importing import import_store, verify
from cosweep.store.backup.progress import Progress
from tests.support.daily import StoppedClock, table, visit_with_store
from tests.support.peers import Game
from tests.support.redises import ask

SAMPLE = Path(__file__).parent / "format1" / "games.export"
DATE = "2026-03-31"
FRIDAY = {"id": "Vsh7TiBZdE4e5b7X", "host_key": "bBb0W4SZLVbMIEYZaDVRWZ"}
ADAS_TOKEN, CYS_KEY = "wwQbdBTHyg1CZB7g0BSAWV", "zNDk3QrReVQkkB4vqUNk9u"
RACE = {"id": "3eRoRRtxEdvOEcrA", "host_key": "XZvPz59Kh7FBzzxn9qrSbp"}
CROWD = {"id": "7zQBxpxHKVyhHaqZ"}
STRUCK = {"id": "n5naDdfHeAP1LLXy", "host_key": "CugG3XudiJqOc2v1PcbWTd"}


@pytest.fixture(params=["redis", "sqlite"])
async def visit(request, tmp_path, monkeypatch):
    """The sample in an empty store, on the day that it was made. Its lifetimes count from now."""
    monkeypatch.setattr(clock, "now", StoppedClock(f"{DATE}T13:00"))
    url = None
    if request.param == "redis":
        ask(redis := request.getfixturevalue("own_redis"), "FLUSHALL")
        url = redis.url
    async with visit_with_store(url, tmp_path) as visit:
        with SAMPLE.open("rb") as file:
            assert verify(file) == 6
            await import_store(visit.store, file, Progress())
        yield visit


def test_records_are_still_written_as_in_the_sample():
    with SAMPLE.open("rb") as file:
        records = b"".join(map(pack, [*read_records(file), EndRecord()]))
    assert SAMPLE.read_bytes()[:-32] == b"cosweep export 1\n" + records


async def test_its_games_keep_their_lifetimes_and_their_places_in_the_lobby(visit):
    rows = await list_games(visit.store)
    assert [(row.title, row.public, row.round, row.status) for row in rows] == [
        *[(None, False, 1, "won")] * 3,
        ("Crowd", True, 1, "ongoing"),
        ("Race", False, 1, "lost"),
        ("Friday night", True, 3, "ongoing"),
    ]
    kept, expiring = [await visit.store.archive.dump_game(game["id"]) for game in (FRIDAY, RACE)]
    assert (kept.lifetime_ms, round(expiring.lifetime_ms / 86_400_000)) == (None, 30)
    lobby = (await visit.http.get("/api/games")).json()["games"]
    assert [listing["id"] for listing in lobby] == [CROWD["id"], FRIDAY["id"]]


async def test_a_game_goes_on_with_its_seats_chat_and_replay(visit):
    game = Game(visit, FRIDAY)
    ada, cy = await game.host(token=ADAS_TOKEN), await game.join(key=CYS_KEY)
    assert (ada.id, cy.id, ada["board"], ada["points"]) == (1, 3, "X2##", [[1, 1], [3, -5]])
    lines = (await cy.hears("chat"))["lines"]
    assert [(line["id"], line["name"], line["text"]) for line in lines] == [(1, "Ada", "Привет")]
    assert (await cy.reveal(0, 3), cy["status"]) == (None, "won")

    record = (await visit.http.get(f"/api/games/{game.id}/rounds/2")).json()
    assert [move["type"] for move in record["moves"]] == ["flag", "reveal"]
    assert [player["name"] for player in record["players"]] == ["Ada", "Removed"]


async def test_a_race_a_ballot_and_an_unlisting_stand(visit):
    host = await Game(visit, RACE).host()
    boards = [
        (each["players"], each["safe_left"], each["place"]) for each in host["race"]["boards"]
    ]
    assert boards == [([1], 21, 1), ([2], 21, 1)]
    assert await host.ask("configure", settings={"public": True}) == "forbidden"
    crowd = await Game(visit, CROWD).snapshot()
    assert (crowd["board"], crowd["players"][0]["crowd"]) == ("F##", True)


async def test_the_daily_tables_stand_and_a_struck_result_stays_out(visit):
    assert await (await Game(visit, STRUCK).host()).ask("publish", round=1) is None
    tables = [(await table(visit, DATE, crew=crew))["results"] for crew in ("solo", "team")]
    assert tables == [
        [{"rank": 1, "names": ["Bob"], "mines": 0, "milliseconds": 12_000}],
        [{"rank": 1, "names": ["Ada", "Cy"], "mines": 1, "milliseconds": 12_000}],
    ]
