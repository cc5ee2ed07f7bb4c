"""Rare orders of events, played one step at a time by journals on a real Redis."""

import pytest

from cosweep.game import entries
from cosweep.live import game_journal
from cosweep.live.game_journal import GameJournal
from cosweep.live.registry import Registry
from cosweep.live.settings import check_settings
from cosweep.runtime.limits import Limits
from cosweep.store.errors import Diverged, Unavailable
from cosweep.store.limits import PAGE_ENTRIES
from cosweep.store.redis.keys import game_keys
from tests.support.logs import extend, read_all, replay, snapshot_of
from tests.support.redises import ask


@pytest.fixture
async def game(store):
    game = (await Registry(store, Limits()).create(await check_settings({}))).id
    await (await load(store, game)).append([entries.Join(None, None, "Ada", True, 9, None)])
    return game


async def load(store, game):
    journal = GameJournal(game, store.log, lambda _: None)
    await journal.load()
    return journal


def flag(col, on=True):
    return [entries.Flag(1, None, 0, col, on)]


async def next_round(journal, keep):
    state = journal.state
    number, terms = state.opening.round + 1, state.opening.settings
    opening = entries.Open(1, number, state.deal, f"d{number}", terms, None, state.roster, keep)
    await journal.append([opening])
    assert journal.checkpoint_due
    await journal.save_checkpoint()


def lose_next_reply(store, meanwhile):
    """The next append lands, `meanwhile` happens, and only then does its caller hear of failure."""

    async def append(*arguments):
        del store.log.append
        await store.log.append(*arguments)
        await meanwhile()
        raise Unavailable("The reply was lost.")

    store.log.append = append


async def test_an_entry_that_lands_again_in_another_history_is_another_entry(redis, store, game):
    writer, witness, early, late = [await load(store, game) for _ in range(4)]
    log = game_keys(game)[1]
    earlier = ask(redis, "DUMP", log)

    async def fail_over():
        await witness.catch_up()
        ask(redis, "RESTORE", log, 0, earlier, "REPLACE")
        await late.append(flag(1))

    await early.append(flag(0))
    lose_next_reply(store, fail_over)
    await writer.append(flag(2))

    # Both logs end with the writer's flag at number 4, but they differ at number 3.
    assert (witness.state.number, witness.state.round.face[:3]) == (4, b"F#F")
    assert (writer.state.number, writer.state.round.face[:3]) == (4, b"#FF")
    with pytest.raises(Diverged):
        await witness.catch_up()


async def test_a_write_in_doubt_is_not_called_lost_when_its_round_was_dropped(store, game):
    writer, host = await load(store, game), await load(store, game)
    lose_next_reply(store, lambda: next_round(host, keep=0))
    with pytest.raises(Unavailable):
        await writer.append(flag(0))


async def test_a_writer_pages_behind_catches_up_and_lands_once(store, game):
    writer = await load(store, game)
    filler = entries.encode(entries.Batch(1, 0, flag(0)))
    await extend(store, game, (await read_all(store, game))[-1].position, PAGE_ENTRIES + 1, filler)
    await writer.append(flag(1))
    assert writer.state.round.face[:3] == b"FF#"
    assert writer.state.number == len(await read_all(store, game)) == PAGE_ENTRIES + 4


async def test_a_load_is_logged_without_the_whole_id(store, game, caplog):
    caplog.set_level("INFO", "cosweep")
    await load(store, game)
    assert f"Game {game[:6]} is loaded to entry 2" in caplog.text


async def test_loading_starts_from_the_last_checkpoint(store, game, monkeypatch):
    monkeypatch.setattr(game_journal, "CHECKPOINT_EVENTS", 5)
    writer = await load(store, game)
    for col in range(6):
        await writer.append(flag(col))
        if writer.checkpoint_due:
            await writer.save_checkpoint()
    replayed = []
    reader = GameJournal(game, store.log, replayed.append)
    await reader.load()
    assert len(replayed) == 2
    assert snapshot_of(reader.state) == snapshot_of(replay(await read_all(store, game)))


@pytest.mark.parametrize("data", [None, b"", b"\x91\x02"], ids=["deleted", "empty", "later"])
async def test_a_game_loads_the_same_without_its_checkpoint(redis, store, game, data):
    writer = await load(store, game)
    for col in range(3):
        await next_round(writer, keep=1)
        await writer.append(flag(col))
    if data is None:
        ask(redis, "DEL", game_keys(game)[2])
    else:
        ask(redis, "HSET", game_keys(game)[2], "data", data)
    state = (await load(store, game)).state
    assert snapshot_of(state) == snapshot_of(writer.state)
    assert state.past == writer.state.past
    assert [past.round for past in state.past] == [3]
