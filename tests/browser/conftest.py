import contextlib

import pytest
import pytest_asyncio
from playwright.async_api import expect

from cosweep.client import create, join
from tests.browser.boards import LAYOUT, OPENED
from tests.browser.chromium import launch
from tests.browser.tab import SOCKET_SPY, Tab
from tests.support.waiting import PATIENCE

# One Chromium serves every test, so they all run on the session's event loop.
fixture = pytest_asyncio.fixture(loop_scope="session")
expect.set_options(timeout=PATIENCE * 1000)

# The server names a newcomer at random, and could pick a name that the test gives a teammate.
NAMED = """try {
    localStorage["cosweep:name"] ??= '"Tab %d"';
    localStorage["cosweep:lessons-offered"] = "true";
} catch {}"""


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with launch() as chromium:
        yield chromium


@fixture
async def visit(browser):
    """Opens an address in a browser of its own. Any error in its console fails the test."""
    tabs = []

    async def visit(url, *, beside=None, script=None, newcomer=False, **options):
        options = {"viewport": {"width": 1000, "height": 640}, "reduced_motion": "reduce"} | options
        context = beside.page.context if beside else await browser.new_context(**options)
        tabs.append(tab := Tab(await context.new_page()))
        if not newcomer:
            await tab.page.add_init_script(NAMED % len(tabs))
        await tab.page.add_init_script(SOCKET_SPY + (script or ""))
        await tab.page.goto(url)
        return tab

    yield visit
    errors = [error for tab in tabs for error in tab.unexpected_errors]
    for tab in tabs:
        await tab.page.context.close()
    assert not errors


@pytest.fixture
def enter(visit):
    """Opens a game's link, and waits for its board."""

    async def enter(url, **options):
        return await (await visit(url, **options)).joined()

    return enter


@fixture
async def teammate():
    """Seats a player who needs no browser."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda url, name="Mole": stack.enter_async_context(join(url, name=name))


@fixture
async def game(server):
    return await create(server.url, layout=LAYOUT)


@fixture
async def host(game, enter):
    """The host's tab, once the board's opening is dug."""
    tab = await enter(game.host_url)
    await tab.click(0, 0)
    await tab.shows(*OPENED)
    return tab
