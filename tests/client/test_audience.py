"""The game's settings, votes and knocks, through the client."""

import asyncio

import pytest

from cosweep.client import Refused, create, join
from cosweep.client.client import GameSettings
from cosweep.protocol.settings import GAME_SETTINGS
from tests.support.bridge import Bridge
from tests.support.waiting import eventually

BOARD = "*...\n....\n...*"


def top(client):
    return [(vote.row, vote.col, vote.kind, vote.count) for vote in client.board.votes.top]


def test_every_setting_of_the_game_is_typed():
    assert set(GameSettings.__annotations__) == set(GAME_SETTINGS)


async def test_configure_changes_what_it_names_and_leaves_the_rest(server):
    made = await create(server.url, title="Friday", knocking=True)
    async with join(made.host_url) as host:
        await host.configure(audience="play", vote_seconds=5, title=None)
        now = host.board.settings
        assert (now.audience, now.vote_seconds, now.title, now.knocking) == ("play", 5, None, True)


async def test_watchers_and_relayed_votes_add_up_and_end_with_the_deal(server):
    made = await create(server.url, layout=BOARD, audience="advise")
    async with join(made.host_url) as host, join(made.watch_url) as watcher:
        await watcher.vote(0, 3)
        await host.vote(0, 3, voter="zoe")
        await host.vote(0, 0, "flag", voter="ada")
        await eventually(lambda: top(host) == [(0, 3, "dig", 2), (0, 0, "flag", 1)])
        await host.new_round()
        assert (top(host), host.board.votes.voters) == ([], 0)
        with pytest.raises(ValueError, match="dig, flag"):
            await watcher.vote(0, 0, "reveal")


async def test_an_admitted_watcher_plays_on_in_the_same_client_and_keeps_the_seat(server):
    made = await create(server.url, layout=BOARD, knocking=True)
    async with join(made.host_url) as host:
        async with join(made.watch_url) as guest:
            knocking = asyncio.create_task(guest.knock("Zoë"))
            (knock,) = await eventually(lambda: host.board.knocks)
            await eventually(lambda: guest.board.queue_place == 1)
            await host.admit(knock.knock)
            link = await knocking
            assert (knock.name, guest.role, guest.board.queue_place) == ("Zoë", "player", None)
            await guest.reveal(0, 3)
        async with join(link) as again:
            assert again.player == guest.player


async def test_a_knock_that_is_declined_or_not_taken_is_refused(server):
    made = await create(server.url, knocking=True)
    async with join(made.host_url) as host, join(made.watch_url) as guest:
        knocking = asyncio.create_task(guest.knock("Zoë"))
        await host.decline((await eventually(lambda: host.board.knocks))[0].knock)
        with pytest.raises(Refused) as declined:
            await knocking
        await host.configure(knocking=False)
        with pytest.raises(Refused) as shut:
            await guest.knock("Zoë")
        assert (declined.value.code, shut.value.code) == ("declined", "forbidden")


async def test_a_knock_outlasts_its_connection_and_ends_when_cancelled(server):
    made = await create(server.url, knocking=True)
    async with (
        Bridge(server) as bridge,
        join(made.host_url) as host,
        join(bridge.link(made.watch_url)) as guest,
    ):
        knocking = asyncio.create_task(guest.knock("Zoë"))
        await eventually(lambda: host.board.knocks)
        with bridge.down():
            await eventually(lambda: not host.board.knocks)
        await eventually(lambda: host.board.knocks)
        knocking.cancel()
        await eventually(lambda: not host.board.knocks)
        assert guest.connected
