"""What only the SQLite store has: a file."""

import contextlib
import sqlite3
import stat

import pytest

from cosweep.store.errors import StoreError
from cosweep.store.sqlite.file import FILE_NAME
from tests.support.logs import FIRST


def run_sql(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement).fetchall()


async def test_only_the_owner_can_read_the_games(connect, tmp_path, game):
    folder = tmp_path / "new" / "data"
    await (await connect(folder=folder)).log.create(game, FIRST.stamp, b"keys and mines")
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}


async def test_a_folder_serves_one_store_at_a_time(connect, tmp_path):
    first = await connect(folder=tmp_path)
    with pytest.raises(StoreError, match="is locked by another process"):
        await connect(folder=tmp_path)
    await first.close()
    await (await connect(folder=tmp_path)).ping()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda folder: (folder / FILE_NAME).write_text("notes\n" * 99), "not a database"),
        (lambda folder: run_sql(folder, "CREATE TABLE notes (text)"), "another program's"),
        (lambda folder: run_sql(folder, "PRAGMA user_version = 1"), "another program's"),
        (lambda folder: run_sql(folder, "PRAGMA user_version = 2"), "format 2.*Upgrade"),
    ],
)
async def test_a_file_that_is_not_ours_is_left_alone(connect, tmp_path, spoil, complaint):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=complaint):
        await connect(folder=tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_a_file_in_place_of_the_folder_is_explained(connect, tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StoreError, match=r"Not a directory.*--data"):
        await connect(folder=tmp_path / "data")


async def test_expired_games_are_deleted_from_the_file(connect, tmp_path):
    store = await connect(folder=tmp_path)
    for game in ("expired", "kept"):
        await store.log.create(game, FIRST.stamp, b"x")
        await store.log.save_checkpoint(game, FIRST, b"state", 1)
        await store.lobby.put(game, b"card", 1, 1)
        await store.chat.append(game, "a", 1, b"hello")
    await store.close()
    run_sql(tmp_path, "UPDATE games SET expires_at = 1 WHERE id = 'expired'")
    store = await connect(folder=tmp_path)
    await store.ping()
    await store.close()
    for table in ("entries", "checkpoints", "cards", "card_versions", "chat"):
        assert run_sql(tmp_path, f"SELECT game FROM {table}") == [("kept",)]
