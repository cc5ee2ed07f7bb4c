"""A page that lived through a history shows what a fresh page shows."""

import asyncio
import difflib
import os
from pathlib import Path

import pytest

from cosweep.client import create
from tests.browser.history import BOARD, CUTTABLE, History
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

# To look further than CI does: COSWEEP_TEST_HISTORIES=2,3,4 scripts/test -k lived_through
SEEDS = [int(seed) for seed in os.environ.get("COSWEEP_TEST_HISTORIES", "1").split(",")]
CHECKS, STEPS_BETWEEN = 2, 18

_SCRIPT = Path(__file__).with_name("read_page.js").read_text().replace("export default ", "")


async def shown(tab):
    lines = await tab.page.evaluate(f"() => {{ {_SCRIPT}; return readPage(); }}")
    return lines + [str(row) for row in await tab.drawn(range(BOARD["rows"]), range(BOARD["cols"]))]


async def comes_to_show_the_same(old, fresh, told):
    """Passing notices pass, and the two pages' clocks tick a moment apart."""
    seen = []

    async def alike():
        await asyncio.sleep(0.2 if seen else 0)
        seen[:] = await asyncio.gather(shown(old), shown(fresh))
        return seen[0] == seen[1]

    try:
        await eventually(alike)
    except AssertionError:
        lines = difflib.unified_diff(*seen, f"after {' '.join(told)}", "fresh", lineterm="", n=1)
        pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_page_that_lived_through_a_history_shows_what_a_fresh_one_does(
    server, enter, teammate, seed
):
    game = await create(server.url, **BOARD, seed=seed, audience="advise", vote_seconds=3)
    links = (game.host_url, game.play_url, game.watch_url)
    tabs = [await enter(link, script=CUTTABLE) for link in links]
    host, voter = await teammate(game.host_url), await teammate(game.watch_url)
    history = History(seed, host=host, voter=voter, tabs=tabs, seat_guest=teammate)
    for _ in range(CHECKS):
        await history.go_on(STEPS_BETWEEN)
        for tab in tabs:
            # The bare link opens the seat that this browser holds.
            fresh = await enter(game.watch_url, beside=tab)
            await comes_to_show_the_same(tab, fresh, history.told)
            await fresh.page.close()
