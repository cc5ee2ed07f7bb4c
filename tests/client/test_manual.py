"""The examples on the Python page run, and the page names all that is public."""

import doctest
import re
import subprocess
import sys
from asyncio import to_thread

import pytest

import cosweep
import cosweep.client
from tests.support.command_line import environment
from tests.support.inprocess import serve
from tests.support.needs import ROOT
from tests.support.peers import Visit
from tests.support.waiting import PATIENCE
from tests.support.worlds import new_world, plant

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
SESSIONS = re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL)
BOT, WATCHER, BRIDGE, DIGGER = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def output_of(script, url):
    command = [sys.executable, "-c", script, url]
    return subprocess.check_output(command, text=True, env=environment(), timeout=PATIENCE)


@pytest.mark.parametrize("session", SESSIONS, ids=range(len(SESSIONS)))
def test_an_offline_example_prints_what_the_page_shows(session):
    example = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > failed == 0


async def test_the_bot_wins_a_fair_board_despite_a_wrong_flag(server):
    async with Visit(server.url) as visit:
        game = await visit.create(no_guess=True, seed=1)
        await (await game.host()).flag(0, 0)
        assert output_of(BOT, game.created["play_url"]) == "won\n"


def test_the_watcher_sees_the_flag(server):
    assert output_of(WATCHER, server.url) == "98\n"


async def test_the_digger_scores_in_the_world(tmp_path):
    await plant(new_world(), data=tmp_path)
    async with serve(data=tmp_path) as url:
        assert re.fullmatch(r"🦊 1 has [1-9]\d* points\n", await to_thread(output_of, DIGGER, url))


async def test_the_bridge_turns_lines_of_chat_into_one_vote_a_name(visit):
    game = await visit.create(difficulty="expert")
    watcher = await game.watcher()
    chat = (
        "zoe: !dig A1\nzoe: !dig E11\nada: hello\nBob B: !DIG e11 now\nx: !dig ZZ9\ncy: !flag AB3\n"
    )
    command = [sys.executable, "-c", BRIDGE, game.created["host_url"]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, env=environment()) as bridge:
        print(chat, file=bridge.stdin, flush=True)
        top = [
            {"row": 10, "col": 4, "kind": "dig", "count": 2},
            {"row": 2, "col": 27, "kind": "flag", "count": 1},
        ]
        await watcher.hears("votes", voters=3, top=top)
    assert bridge.returncode == 0


def test_every_member_of_the_client_is_on_the_page():
    members = [name for name in vars(cosweep.client.Client) if not name.startswith("_")]
    assert not [name for name in members if not re.search(rf"`(await )?{name}\b", PAGE)]


async def test_every_member_of_the_mirror_is_on_the_page(server):
    made = await cosweep.client.create(server.url)
    async with cosweep.client.join(made.watch_url) as watcher:
        members = [name for name in dir(watcher.board) if not name.startswith("_")]
    section = PAGE.partition("### Mirror")[2].partition("###")[0]
    assert not [name for name in members if not re.search(rf"`{name}\b", section)]


@pytest.mark.parametrize("module", [cosweep, cosweep.client])
def test_every_public_name_is_on_the_page(module):
    assert not [name for name in module.__all__ if not re.search(rf"`(await )?{name}\b", PAGE)]
