"""The export's format 2 is frozen: a file that an operator kept must open in every later release.

The sample holds a game and the world of `test_format1.py`. Never make it anew.
"""

from cosweep.store.backup.file import EndRecord, pack, read_records
from cosweep.store.backup.importing import import_store, verify
from cosweep.store.backup.progress import Progress
from tests.support.diggers import onlooker
from tests.support.needs import ROOT
from tests.support.worlds import store_at

SAMPLE = ROOT / "tests" / "store" / "format2" / "world.export"
GAME = "JYnWL3pQe9uL6NAR"


def test_records_are_still_written_as_in_the_sample():
    with SAMPLE.open("rb") as file:
        records = b"".join(map(pack, [*read_records(file), EndRecord()]))
    assert SAMPLE.read_bytes()[:-32] == b"cosweep export 2\n" + records


async def test_its_world_goes_on_with_its_seats_and_its_past(start, on_either_store):
    async with store_at(**on_either_store) as store:
        with SAMPLE.open("rb") as file:
            assert verify(file) == 1
            await import_store(store, file, Progress())
    visit = await start(store=on_either_store)
    ann = await onlooker(visit, token="token-1")
    assert (ann["number"], ann["safe_left"], ann.sight.view()[21, 22]) == (2, 1283, ("X", 2))
    assert await ann.reveal(16, 13) is None
    await ann.hears("me", points=9, rank=1)
    (past,) = (await visit.http.get("/api/world")).json()["past"]
    assert past["leaders"][0] == {"player": 1, "name": "🦊 1", "points": 178}
    assert (await visit.http.get(f"/api/games/{GAME}")).json()["board"] == "###1"
