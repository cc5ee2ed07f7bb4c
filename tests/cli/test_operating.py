"""`export`, `import`, `games` and `daily`, beside real servers."""

import asyncio
import gzip
import json
import socket
import stat
import subprocess

import pytest

from cosweep.game import entries
from cosweep.live import actor
from cosweep.live.daily import Score, add_result
from cosweep.runtime import clock
from cosweep.store.daily import Day
from cosweep.store.opening import open_store
from tests.support.command_line import COSWEEP, call, environment
from tests.support.daily import table, visit_with_store
from tests.support.logs import FIRST
from tests.support.peers import Game, same_state
from tests.support.processes import Redis
from tests.support.waiting import PATIENCE, eventually


@pytest.fixture(autouse=True)
def no_store_from_the_environment(monkeypatch):
    monkeypatch.delenv("REDIS_URL", raising=False)


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
async def visit(redis):
    async with visit_with_store(redis.url) as visit:
        yield visit


@pytest.fixture
def run(redis):
    """A command on the test's Redis."""
    return lambda *args: cosweep(*args, "--redis-url", redis.url)


async def cosweep(*args):
    return await asyncio.to_thread(call, *args)


async def lobby(visit):
    return [game["id"] for game in (await visit.http.get("/api/games")).json()["games"]]


async def publish(visit, crew, *names):
    day = Day(clock.today(), "expert")
    await visit.store.daily.deal(day, b"board", 10**9)
    await add_result(visit.store, day, f"{crew}{len(names[0])}", crew, Score([*names], 0, 9000))


async def test_everything_works_after_sqlite_to_redis_to_sqlite(redis, run, tmp_path):
    async with visit_with_store(data=tmp_path / "first") as visit:
        game = await visit.create("*..", public=True, title="Friday")
        host = await game.host(name="Ada")
        await host.reveal(0, 2)
        await host.new_round(settings={"layout": "*.*."})
        await host.reveal(0, 1)
        await host.ask("say", text="Привет")
        await publish(visit, "solo", "Ada")
        replay = (await visit.http.get(f"/api/games/{game.id}/rounds/1")).json()
        before = await game.snapshot(), await table(visit, difficulty="expert")

    file = tmp_path / "games.export"
    done = await cosweep("export", file, "--data", tmp_path / "first")
    assert done.stderr.endswith("Exported 1 game and 1 daily board.\n")
    await run("import", file)
    await run("export", file)
    await cosweep("import", file, "--data", tmp_path / "last")

    for place in ({"redis_url": redis.url}, {"data": tmp_path / "last"}):
        async with visit_with_store(**place) as visit:
            game = Game(visit, game.created)
            assert same_state(await game.snapshot(), before[0])
            assert await table(visit, difficulty="expert") == before[1]
            assert (await visit.http.get(f"/api/games/{game.id}/rounds/1")).json() == replay
            assert await lobby(visit) == [game.id]
            back = await game.host(token=host.welcome["token"])
            assert [line["text"] for line in (await back.hears("chat"))["lines"]] == ["Привет"]
            assert (back.id, await back.reveal(0, 3), back["status"]) == (host.id, None, "won")


async def test_only_its_owner_can_read_an_export(run, tmp_path):
    (file := tmp_path / "games.export").touch(0o644)
    await run("export", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_an_export_that_fails_leaves_the_last_one(tmp_path):
    (file := tmp_path / "games.export").write_text("yesterday's")
    done = await cosweep("export", file, "--data", tmp_path / "mistyped")
    assert (done.returncode, "There are no games in" in done.stderr) == (1, True)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "yesterday's")


async def test_an_export_never_replaces_the_store_itself(tmp_path):
    await (await open_store(None, tmp_path, expiry_seconds=0)).close()
    before = (file := tmp_path / "games.sqlite3").read_bytes()
    done = await cosweep("export", file, "--data", tmp_path)
    assert (done.returncode, "is a database" in done.stderr, file.read_bytes()) == (2, True, before)


async def test_an_export_that_is_terminated_leaves_no_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE)
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}?socket_timeout={PATIENCE}"
        command = [*COSWEEP, "export", tmp_path / "games.export", "--redis-url", url]
        with subprocess.Popen(command, env=environment()) as process, silent.accept()[0]:
            process.terminate()
            assert process.wait(PATIENCE) == 143
    assert list(tmp_path.iterdir()) == []


async def test_a_folder_that_redis_overrides_is_pointed_out(run, tmp_path):
    assert "--data is ignored" in (await run("games", "list", "--data", tmp_path)).stderr


async def test_an_export_goes_down_a_pipe_into_an_import(visit, redis, tmp_path):
    def through(*args, **options):
        command = [*COSWEEP, *map(str, args)]
        return subprocess.run(
            command, capture_output=True, env=environment(), timeout=PATIENCE, check=True, **options
        )

    await visit.create()
    out = through("export", "-", "--redis-url", redis.url).stdout
    done = through("import", "-", "--data", tmp_path / "data", input=out)
    assert done.stderr.endswith(b"Imported 1 game and 0 daily boards.\n")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "cut short"),
        (lambda data: data.replace(b"created", b"altered"), "checksum does not match"),
        (lambda data: data.replace(b"export 1", b"export 3"), "from a later release"),
        (lambda data: b"notes\n", "not a Cosweep export"),
        (gzip.compress, "Unpack it with gunzip"),
    ],
    ids=["cut", "altered", "later", "other", "gzipped"],
)
async def test_a_bad_file_is_refused_before_anything_is_written(visit, run, tmp_path, spoil, cause):
    await visit.create()
    await run("export", file := tmp_path / "games.export")
    file.write_bytes(spoil(file.read_bytes()))
    done = await cosweep("import", file, "--data", tmp_path / "data")
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert not (tmp_path / "data").exists()


async def test_an_export_of_no_games_replaces_one_of_some_only_by_force(visit, run, tmp_path):
    game = await visit.create()
    await run("export", file := tmp_path / "games.export")
    backup = file.read_bytes()
    await run("games", "delete", game.id)
    done = await run("export", file)
    assert (done.returncode, "--force" in done.stderr, file.read_bytes()) == (1, True, backup)
    assert (await run("export", file, "--force")).returncode == 0
    assert file.read_bytes() != backup
    assert (await run("export", file)).returncode == 0


async def test_on_sqlite_an_export_is_whole_while_play_goes_on(tmp_path):
    file, data = tmp_path / "games.export", tmp_path / "data"
    async with visit_with_store(data=data) as visit:
        game = await visit.create("*.*.")
        host = await game.host()
        await host.reveal(0, 1)
        export = asyncio.create_task(cosweep("export", file, "--data", data))
        while not export.done():
            assert await host.flag(0, 0) is None
        assert export.result().returncode == 0
        refused = await cosweep("import", file, "--data", data)
        assert (refused.returncode, "Stop the server" in refused.stderr) == (1, True)
    await cosweep("import", file, "--data", tmp_path / "copy")
    async with visit_with_store(data=tmp_path / "copy") as visit:
        assert (await Game(visit, game.created).snapshot())["safe_left"] == 1


async def test_on_sqlite_a_running_server_follows_its_moderator(tmp_path, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", 0.2)
    async with visit_with_store(data=tmp_path) as visit:
        game = await visit.create(public=True)
        host = await game.host()
        await publish(visit, "solo", "Rude")
        await cosweep("daily", "remove", "today", "expert", "Rude", "--data", tmp_path)
        assert (await table(visit, difficulty="expert"))["results"] == []
        await cosweep("games", "unlist", game.id, "--data", tmp_path)
        await eventually(lambda: not host["settings"]["public"])
        await cosweep("games", "delete", game.id, "--data", tmp_path)
        assert await host.closed() == (4404, "not_found")


async def test_the_list_has_every_game_with_the_latest_first(visit, run):
    first = await visit.create("*..", title="Friday", public=True)
    second = await visit.create()
    host = await first.host()
    await host.reveal(0, 2)
    rows = json.loads((await run("games", "list", "--json")).stdout)
    assert rows[0].pop("updated_at") == host["ended_at"] >= rows[1].pop("updated_at")
    assert rows == [
        {"id": first.id, "title": "Friday", "public": True, "round": 1, "status": "won"},
        {"id": second.id, "title": None, "public": False, "round": 1, "status": "ongoing"},
    ]


async def test_the_list_cannot_be_steered_or_stopped_by_a_game(visit, run):
    game = await visit.create()
    rude = entries.Batch(1, clock.now(), [entries.Configure(title="\x1b[2J\u202e\x9b\n")])
    await visit.store.log.append(game.id, FIRST, "rude", entries.encode(rude))
    await visit.store.log.create("L" * 16, "later", b"\x93\x02\x00\x90")
    for options in ([], ["--json"]):
        printed = (await run("games", "list", *options)).stdout
        assert "unreadable" in printed
        assert printed.replace("\n", "").isprintable()


async def test_the_list_keeps_a_titles_spelling(visit, run):
    await visit.create(title=(title := "👩\u200d🚒 Crew"))
    assert (await run("games", "list")).stdout.endswith(f"  {title}\n")


async def test_deleting_closes_a_games_sockets_on_every_process(visit, redis, run, monkeypatch):
    monkeypatch.setattr(actor, "SLOW_TIMER_SECONDS", 10**6)  # Servers must not need to poll.
    async with visit_with_store(redis.url) as other:
        game = await visit.create(public=True)
        peers = await game.host(), await Game(other, game.created).watcher()
        assert (await run("games", "delete", game.created["host_url"])).returncode == 0
        assert [await peer.closed() for peer in peers] == [(4404, "not_found")] * 2
    assert await lobby(visit) == []
    assert "There is no game" in (await run("games", "delete", game.id)).stderr


async def test_an_unlisted_game_cannot_be_listed_again(visit, run):
    async def unlisted():
        return not host["settings"]["public"] and await lobby(visit) == []

    game = await visit.create(public=True)
    host = await game.host()
    assert (await run("games", "unlist", game.id)).returncode == 0
    await eventually(unlisted)
    await host.new_round()
    assert await host.ask("configure", settings={"public": True}) == "forbidden"
    assert await unlisted()


@pytest.mark.parametrize("days", [0, 3])
@pytest.mark.parametrize("kind", ["redis", "sqlite"])
async def test_unlisting_leaves_a_games_lifetime_alone(redis, tmp_path, kind, days):
    url = redis.url if kind == "redis" else None
    async with visit_with_store(url, tmp_path, expiry_days=days) as visit:
        game = await visit.create(public=True)
    await cosweep(
        "games", "unlist", game.id, *(("--redis-url", url) if url else ("--data", tmp_path))
    )
    store = await open_store(url, tmp_path, expiry_seconds=None)
    dump = await store.archive.dump_game(game.id)
    await store.close()
    assert (dump.last.number, dump.listed) == (2, None)
    assert round((dump.lifetime_ms or 0) / 86_400_000) == days


async def test_removing_a_name_strikes_each_result_that_holds_it(visit, run):
    await publish(visit, "solo", "-Rude")
    await publish(visit, "solo", "-Rudest")
    await publish(visit, "team", "Ada", "-Rude")
    assert (
        await run("daily", "remove", "today", "expert", "-Rude")
    ).stdout == "Struck 2 results.\n"
    tables = [await table(visit, difficulty="expert", crew=crew) for crew in ("solo", "team")]
    assert [row["names"] for each in tables for row in each["results"]] == [["-Rudest"]]
    assert (await run("daily", "remove", "today", "expert", "-Rude")).returncode == 1


async def test_several_names_are_struck_at_once_and_a_misspelt_one_is_named(visit, run):
    for name in ("Al", "Bob", "Cleo"):
        await publish(visit, "solo", name)
    done = await run("daily", "remove", "today", "expert", "Al", "Bbo", "Cleo")
    assert (done.returncode, done.stdout) == (1, "Struck 2 results.\n")
    assert "holds the name Bbo." in done.stderr
    assert [row["names"] for row in (await table(visit, "today", "expert"))["results"]] == [["Bob"]]


@pytest.mark.parametrize(
    "args", [("games", "delete", "*"), ("daily", "remove", "31/01", "expert", "Ada")], ids=" ".join
)
async def test_a_malformed_argument_is_misuse(run, args):
    assert (await run(*args)).returncode == 2
