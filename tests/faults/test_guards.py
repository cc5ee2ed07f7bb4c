"""Lost replies, lost news and a rewound log. Each story runs twice: it must end well, and it must
end badly with its guard off, which shows that the fault is real and that the audit sees it.
"""

import contextlib
import itertools

import pytest

from cosweep.live import actor
from cosweep.live.journal import Journal
from cosweep.store.redis.keys import game_keys
from tests.support.careless import AppendsTwice, TrustsNumbers, opener
from tests.support.inprocess import serve
from tests.support.redises import ask
from tests.support.relay import Relay
from tests.support.team import Team
from tests.support.waiting import PATIENCE

NEVER = 10**6
FORK = "the boards have forked|a client stays behind"


@contextlib.asynccontextmanager
async def relayed_team(redis, wrap_log=lambda log: log):
    """A team on two servers, the first of which reaches Redis through a relay."""
    async with (
        Relay(redis) as relay,
        serve(relay.url, open_store=opener(wrap_log)) as far,
        serve(redis.url, open_store=opener(wrap_log)) as near,
        Team(far, near) as team,
    ):
        yield relay, team


async def lose_replies(redis, *wrap_log):
    async with relayed_team(redis, *wrap_log) as (relay, team):
        for _ in range(3):
            relay.replies_to_lose += 1
            await team.play(moves=5)
        assert relay.replies_to_lose == 0
        await team.audit(redis.url)


async def test_an_append_whose_reply_is_lost_lands_once(redis):
    await lose_replies(redis)


async def test_it_lands_twice_if_the_log_does_not_look_for_its_stamp(redis):
    with pytest.raises(AssertionError, match="a move was stored twice"):
        await lose_replies(redis, AppendsTwice)


async def lose_some_news(redis):
    async with relayed_team(redis) as (relay, team):
        await team.rest()
        relay.drops = itertools.cycle([True, False, False]).__next__
        await team.play(team.players[2:], moves=20)
        assert relay.dropped
        relay.drops = lambda: False
        await team.play(team.players[2:])
        await team.audit(redis.url)


async def test_the_next_news_makes_up_for_news_that_was_dropped(redis, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", NEVER)
    await lose_some_news(redis)


async def test_boards_fork_if_news_is_taken_without_its_predecessor(redis, monkeypatch):
    def is_later(journal, _, entry):
        return entry.position.number > journal.state.number

    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", NEVER)
    monkeypatch.setattr(Journal, "is_next", is_later)
    with pytest.raises(AssertionError, match=FORK):
        await lose_some_news(redis)


async def lose_the_last_news(redis, patience):
    async with relayed_team(redis) as (relay, team):
        await team.rest()
        relay.drops = lambda: True
        await team.play(team.players[2:])
        await team.audit(redis.url, patience)


async def test_the_slow_timer_makes_up_for_the_last_news(redis):
    await lose_the_last_news(redis, PATIENCE)


async def test_clients_stay_behind_without_the_slow_timer(redis, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", NEVER)
    with pytest.raises(AssertionError, match="a client stays behind"):
        await lose_the_last_news(redis, patience=1)


async def rewind_and_overwrite(redis, *wrap_log):
    """The first server hears nothing until other moves have taken all of the lost numbers."""
    async with relayed_team(redis, *wrap_log) as (relay, team):
        log = game_keys(team.id)[1]
        earlier = ask(redis, "DUMP", log)
        await team.play()
        await team.audit(redis.url)
        length = ask(redis, "XLEN", log)

        relay.drops = lambda: True
        ask(redis, "RESTORE", log, 0, earlier, "REPLACE")
        team.forgive()
        while ask(redis, "XLEN", log) <= length:
            await team.play(team.players[2:])
        relay.drops = lambda: False
        await team.play()
        await team.audit(redis.url)
        assert all(client.snapshots > 1 and client.closes == [] for client in team.clients)


async def test_a_rewound_log_whose_numbers_are_taken_again_ends_in_snapshots(redis, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", NEVER)
    await rewind_and_overwrite(redis)


async def test_boards_fork_if_an_entry_is_known_by_its_number_alone(redis, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", NEVER)
    with pytest.raises(AssertionError, match=FORK):
        await rewind_and_overwrite(redis, TrustsNumbers)
