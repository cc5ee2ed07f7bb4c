"""An evening: five browsers on two servers play a party round and a race, as servers die."""

import asyncio
import itertools

import pytest
from playwright.async_api import expect

from cosweep.solver import analyse
from tests.browser.chromium import PHONE
from tests.support.processes import Cosweep
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIDE, MINES = 16, 40
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


class Friend:
    """Someone who knows only what their screen shows, and works it with a mouse or a finger."""

    def __init__(self, tab, phone=False):
        self.tab = tab
        self.dig = tab.tap if phone else tab.click
        tab.expect_outage()

    async def take_name(self, name):
        await self.tab["#name-offer"].click()
        await self.tab.page.keyboard.type(f"{name}\n")

    async def board(self):
        return await self.tab.picture(range(SIDE), range(SIDE))

    async def proven(self):
        """The hidden cells that are sure to be safe, and those sure to be mines."""
        board = await self.board()
        known = analyse(board, MINES)
        return [
            [(row, col) for row, col in sorted(cells) if board[row][col] == "#"]
            for cells in (known.safe, known.mines)
        ]

    async def opens(self, *cells):
        async def all_open():
            board = await self.board()
            return all(board[row][col] != "#" for row, col in cells)

        await eventually(all_open)


async def sweep(team, turns=None):
    """They share out what is proven safe, for some turns or until the board is clear."""
    reader = team[0]
    for _ in range(turns) if turns else itertools.count():
        safe, _ = await reader.proven()
        if not safe:
            return
        safe = safe[:2] if turns else safe

        async def dig_share(at, friend, safe=safe):
            for cell in safe[at :: len(team)]:
                if await friend.tab["#result-card"].is_hidden():
                    await friend.dig(*cell)

        await asyncio.gather(*itertools.starmap(dig_share, enumerate(team)))
        await reader.opens(*safe)


async def outage(server, cut_off, others):
    """Kill a server, have the others play on, and see its players come back."""
    server.kill()
    for friend in cut_off:
        await friend.tab.sees("#connection", "Reconnecting")
    await sweep(others, turns=1)
    await asyncio.to_thread(server.start)
    for friend in cut_off:
        await friend.tab.sees("#connection", "Live")


async def agree(team):
    board = await team[0].board()
    for friend in team[1:]:
        await friend.tab.shows(*board)


@pytest.mark.timeout(480)  # it needs most of a minute even with the machine to itself
async def test_five_friends_play_a_party_and_a_race_through_two_outages(
    tmp_path, redis, visit, enter
):
    with (
        Cosweep(tmp_path, redis_url=redis.url) as one,
        Cosweep(tmp_path, redis_url=redis.url) as two,
    ):
        host = await visit(one.url, newcomer=True)
        await host["[value=party]"].check()
        await host["[value=intermediate]"].check()
        await host["#start"].click()
        await host.joined()
        await host["#open-invite"].click()
        invite = await host.link("#play-link")
        await host.keys("Escape")
        friends = [Friend(host)]
        for server, phone in [(two, False), (one, True), (two, True), (two, False)]:
            tab = await enter(
                invite.replace(one.url, server.url), newcomer=True, **(PHONE if phone else {})
            )
            friends.append(Friend(tab, phone))
        ada, bo, cy, di, ed = friends
        for friend, name in zip(friends, NAMES, strict=True):
            await friend.take_name(name)
        await expect(host["#crew bdi"]).to_have_text(NAMES)

        await ada.dig(8, 8)
        await ada.opens((8, 8))
        await agree(friends)
        while not (mines := (await ada.proven())[1]):
            await sweep([ada], turns=1)
        await di.dig(*mines[0])
        await host.sees("#crew li:has-text('Di') .points", "−5")
        await di.tab["#toggle-chat"].tap()
        await di.tab["#chat-text"].fill("sorry!")
        await di.tab.keys("Enter")
        await cy.tab.sees("#toggle-chat", "Di: sorry!")
        await di.tab["#toggle-chat"].tap()
        await outage(two, [bo, di, ed], [ada, cy])
        await agree(friends)
        for friend in friends:
            await expect(friend.tab[".chat-line"]).to_have_text(["Di: sorry!"])
        await di.tab["body:not(.held)"].wait_for()
        await sweep(friends)
        for friend in friends:
            await friend.tab.sees("#outcome", "All clear!")
            await expect(friend.tab["#standings"]).to_be_visible()
            await friend.tab.sees("#awards", "Di found 1 mine the hard way")

        await host["#open-setup"].click()
        await host["[value=race]"].check()
        await host.button("Start the round").click()
        await ed.tab["#join-2"].click()
        await expect(cy.tab["#team-1 bdi"]).to_have_text(["Ada", "Cy"])
        await host["#start-round"].click()
        for friend in friends:
            await friend.tab["#race"].wait_for()
            await friend.tab["body:not(.held)"].wait_for()
        await agree(friends)
        await sweep([ada, cy], turns=1)
        await outage(one, [ada, cy], [bo, di, ed])
        await agree([ada, cy])
        await sweep([bo, di, ed])

        await di.tab.sees("#outcome", "You win!")
        await cy.tab.sees("#outcome", "2nd place")
        totals = await host["#standings td:last-child"].all_text_contents()
        for friend in friends:
            await friend.tab.sees("#standings-title", "over 2 rounds")
            await expect(friend.tab["#standings td:last-child"]).to_have_text(totals)
        await host.button("Rematch").click()
        for friend in friends:
            await friend.tab.sees("#details", "Round 3")
            await friend.tab["#race"].wait_for()
    assert "Traceback" not in one.log + two.log
