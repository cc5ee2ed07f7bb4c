"""The socket that a game's page dials before its scripts have come."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(
    ("meanwhile", "dials"),
    [("earlySocket.at", 1), ("earlySocket.socket.close()", 2), ("earlySocket.at -= 9000", 2)],
    ids=["taken over", "closed", "too old"],
)
async def test_the_socket_opens_while_the_scripts_load(server, game, visit, meanwhile, dials):
    tab = await visit(f"{server.url}/healthz")
    tab.expect_error("404")  # This address has no icon.
    sockets, let_through = [], asyncio.Event()

    async def hold(route):
        await let_through.wait()
        await route.continue_()

    tab.page.on("websocket", lambda socket: sockets.append(socket))
    await tab.page.route("**/game/main.js", hold)
    await tab.page.goto(game.host_url, wait_until="commit")
    await eventually(lambda: tab.page.evaluate("window.earlySocket?.socket.readyState === 1"))
    await tab.page.evaluate(meanwhile)
    let_through.set()
    await tab.joined()
    await expect(tab["body"]).to_have_attribute("data-role", "host")
    assert len(sockets) == dials
