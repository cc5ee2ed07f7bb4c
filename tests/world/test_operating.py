"""The world in exports, imports and the operator's commands."""

import asyncio

from cosweep.live.moderation import list_games
from cosweep.live.world.journal import unused_world
from cosweep.store.backup.importing import import_store, verify
from cosweep.store.backup.progress import Progress
from cosweep.world.saved import pack
from tests.support.backups import exported
from tests.support.command_line import call
from tests.support.diggers import onlooker
from tests.support.worlds import new_world, partly_cleared, plant, store_at, stored_world


async def export_of(state, folder):
    await plant(state, data=folder)
    async with store_at(data=folder) as store:
        return await exported(store)


async def import_into(place, file):
    async with store_at(**place) as store:
        await import_store(store, file, done := Progress(), unused_world)
        assert await list_games(store) == []
    return done.world, done.world_kept


async def test_only_an_export_with_a_world_is_in_format_2(tmp_path):
    async with store_at(data=tmp_path) as store:
        assert (await exported(store)).getvalue().startswith(b"cosweep export 1\n")
    file = await export_of(new_world(), tmp_path)
    assert file.getvalue().startswith(b"cosweep export 2\n")
    assert verify(file) == 0


async def test_an_import_replaces_an_unused_world_and_keeps_any_other(on_either_store, tmp_path):
    first, second = partly_cleared(40, seats=3), partly_cleared(30, seats=3)
    await plant(new_world(seats=2), **on_either_store)
    assert await import_into(on_either_store, await export_of(first, tmp_path / "a")) == (1, 0)
    assert await import_into(on_either_store, await export_of(second, tmp_path / "b")) == (0, 1)
    assert pack(await stored_world(**on_either_store)) == pack(first)


async def test_onlookers_of_an_unused_world_are_shown_the_imported_one(start, on_redis, tmp_path):
    watcher = await onlooker(await start())
    await import_into(on_redis, await export_of(partly_cleared(40, seats=3), tmp_path))
    await watcher.hears("world", deal="deal-one", rows=40)


async def test_the_commands_say_what_became_of_the_world(tmp_path, monkeypatch):
    monkeypatch.delenv("REDIS_URL", raising=False)
    await plant(partly_cleared(20, seats=1), data=tmp_path)

    async def run(*arguments):
        done = await asyncio.to_thread(call, *arguments, "--data", str(tmp_path))
        return done.stdout + done.stderr

    file = str(tmp_path / "backup")
    assert "The world was exported" in await run("export", file)
    assert "kept the store's world" in await run("import", file)
    assert "The world is removed" in await run("world", "reset")
    assert "--force" in await run("export", file)
    assert "The world was imported" in await run("import", file)
