"""The pages as the server puts them together."""

import asyncio
import json
import os
import re

import pytest

from cosweep.game.presets import PRESETS
from cosweep.web import assets

GAME = "A" * 16


@pytest.mark.parametrize("path", ["/", f"/g/{GAME}", f"/g/{GAME}/rounds/1"])
async def test_every_page_has_the_one_head_with_the_servers_presets(visit, path):
    page = (await visit.http.get(path)).text
    assert page.count('<base href="/">') == 1
    rules = json.loads(re.search(r'id="rules">(.*?)</script>', page)[1])
    assert rules["presets"]["expert"] == PRESETS["expert"]._asdict()


@pytest.mark.parametrize(
    ("path", "connects", "styles"),
    [
        (f"/g/{GAME}", "'self' wss://irc-ws.chat.twitch.tv", "'self'"),
        (f"/g/{GAME}?overlay", "'self'", "'self' 'unsafe-inline'"),
        (f"/g/{GAME}/rounds/1?overlay", "'self'", "'self'"),
        ("/", "'self'", "'self'"),
    ],
)
async def test_only_the_game_may_dial_twitch_and_only_the_overlay_takes_a_style_element(
    visit, path, connects, styles
):
    policy = (await visit.http.get(path)).headers["content-security-policy"]
    sources = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert (sources["connect-src"], sources["style-src"]) == (connects, styles)


async def files_of(visit, path):
    return re.findall(r'(?:src|href)="(static/[^"]+)', (await visit.http.get(path)).text)


async def test_a_page_needs_few_files_which_are_compressed_and_kept_for_good(visit):
    files = await files_of(visit, f"/g/{GAME}")
    assert 3 <= len(files) <= 8
    for name in files:
        reply = await visit.http.get(f"/{name}")
        assert "immutable" in reply.headers["cache-control"]
        assert reply.headers["content-encoding"] == "gzip"
        plain = await visit.http.get(f"/{name}", headers={"Accept-Encoding": "identity"})
        assert "content-encoding" not in plain.headers
        assert plain.content == reply.content


async def test_the_game_page_loads_under_130_kb_before_its_board_shows(visit):
    replies = [await visit.http.get(f"/{name}") for name in await files_of(visit, f"/g/{GAME}")]
    assert sum(reply.num_bytes_downloaded for reply in replies) < 130_000


async def test_another_versions_address_works_and_is_not_kept(visit):
    reply = await visit.http.get("/static/v/0123456789ab/js/game/main.js")
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-store")


async def test_an_address_without_a_version_gives_the_file_as_written(visit):
    reply = await visit.http.get("/static/js/game/main.js")
    assert reply.content == (assets.STATIC / "js/game/main.js").read_bytes()
    assert reply.headers["cache-control"] == "no-cache"
    again = await visit.http.get(reply.url, headers={"If-None-Match": reply.headers["etag"]})
    assert again.status_code == 304


async def test_an_edited_file_gets_a_new_version(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "SECONDS_BETWEEN_SCANS", 0)
    folder, file = assets.Folder(tmp_path), tmp_path / "a.js"
    file.write_text("1")
    before = await folder.assets()
    assert await folder.assets() is before
    file.write_text("2")
    os.utime(file, (1, 1))
    assert (await folder.assets()).version != before.version


async def test_the_first_visitors_share_one_reading_of_the_files(tmp_path, monkeypatch):
    (tmp_path / "a.js").write_text("1")
    scans, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: scans.append(path) or scandir(path))
    folder = assets.Folder(tmp_path)
    found = await asyncio.gather(*(folder.assets() for _ in range(20)))
    assert (scans, all(each.has("a.js") for each in found)) == ([str(tmp_path)], True)


@pytest.mark.parametrize(
    ("altered", "meant"),
    [
        ("%23KEY", "#KEY"),
        ("%2523KEY).", "#KEY"),
        ("/%23KEY?watch", "?watch#KEY"),
        ("*KEY__;Iw!!", "#KEY"),
        (").", ""),
        ("&e=1", ""),
        ("/rounds/2.", "/rounds/2"),
        ("%20and%20more", ""),
    ],
)
async def test_an_altered_link_leads_to_the_one_that_was_meant(visit, altered, meant):
    reply = await visit.http.get(f"/g/{GAME}{altered}")
    assert (reply.status_code, reply.headers["location"]) == (302, f"/g/{GAME}{meant}")


@pytest.mark.parametrize("path", ["/g/", "/g", "/g/short", f"/g/{GAME}A", "/nothing/here"])
async def test_a_wrong_address_gives_a_browser_a_page(visit, path):
    reply = await visit.http.get(path, headers={"Accept": "text/html,*/*"})
    assert reply.status_code == 404
    assert "<h1>There is nothing here</h1>" in reply.text


async def test_a_wrong_address_of_the_api_is_json_even_for_a_browser(visit):
    reply = await visit.http.get("/api/nothing", headers={"Accept": "text/html"})
    assert reply.json()["error"]["code"] == "not_found"


async def test_a_links_preview_has_the_games_title_as_text(visit):
    game = await visit.create(title='"><b>{{root}} & co', difficulty="expert", teams=2)
    page = (await visit.http.get(f"/g/{game.id}")).text
    assert 'og:title" content="&quot;&gt;&lt;b&gt;{{root}} &amp; co">' in page
    assert 'og:description" content="A Minesweeper race of 2 teams: 16×30, 99 mines.' in page
    assert (await visit.http.get(re.search(r'og:image" content="(.*?)"', page)[1])).is_success
