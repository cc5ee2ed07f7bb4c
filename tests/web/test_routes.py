"""HTTP: settings, links, errors and pages."""

import re

import pytest

from tests.support.needs import ROOT


async def refusal(reply):
    reply = await reply
    assert reply.json().keys() == {"error"}
    error = reply.json()["error"]
    return reply.status_code, error["code"], error["message"]


async def test_a_new_game_comes_with_its_three_links(visit):
    made = (await visit.create()).created
    assert made["watch_url"] == f"{visit.url}/g/{made['id']}"
    assert made["play_url"] == f"{made['watch_url']}#{made['play_key']}"
    assert made["host_url"] == f"{made['watch_url']}#{made['host_key']}"


async def test_an_empty_body_makes_a_beginner_game(visit):
    game = (await visit.http.post("/api/games")).json()["id"]
    assert (await visit.http.get(f"/api/games/{game}")).json()["settings"] == {
        **{"difficulty": "beginner", "rows": 9, "cols": 9, "mines": 10, "lives": 1},
        **{"first_click": "opening", "flags": True, "no_guess": False, "hints": True},
        **{"public": False, "custom": False, "stun": 0, "teams": 0, "show_boards": False},
        **{"daily": False, "date": None, "title": None, "audience": "watch"},
        **{"vote_seconds": 10, "knocking": False, "open": False, "logic": None},
    }


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"colour": "red"}, "colour"),
        ({"difficulty": "hard"}, "beginner, intermediate, expert"),
        ({"rows": 5, "cols": 5}, "mines"),
        ({"rows": 0, "cols": 5, "mines": 0}, "rows"),
        ({"rows": 5, "cols": 1001, "mines": 0}, "cols"),
        ({"rows": 5, "cols": 5, "mines": 25}, "mines"),
        ({"rows": 5, "cols": 5, "mines": -1}, "mines"),
        ({"rows": "5", "cols": 5, "mines": 1}, "rows"),
        ({"rows": True, "cols": 5, "mines": 1}, "rows"),
        ({"difficulty": "expert", "rows": 5, "cols": 5, "mines": 1}, "exclude"),
        ({"difficulty": "expert", "layout": "*."}, "exclude"),
        ({"layout": "*.\n..\n*"}, "ine 3"),
        ({"layout": "**"}, "layout"),
        ({"first_click": "lucky"}, "first_click"),
        ({"lives": 0}, "lives"),
        ({"lives": 1_000_001}, "lives"),
        ({"flags": "no"}, "flags"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**53}, "seed"),
        ({"no_guess": True, "first_click": "safe"}, "opening"),
        ({"no_guess": True, "layout": "*."}, "layout"),
        ({"no_guess": True, "rows": 9, "cols": 9, "mines": 70}, "mines"),
        ([], "object"),
    ],
)
async def test_bad_settings_are_refused_by_name(visit, settings, named):
    status, code, message = await refusal(visit.http.post("/api/games", json=settings))
    assert (status, code) == (400, "invalid_settings")
    assert named in message


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b'"\xff"', b"[" * 100_000, b'{"\\ud800":1}', b"1e999"]
)
async def test_a_body_that_is_no_json_is_refused(visit, body):
    assert (await refusal(visit.http.post("/api/games", content=body)))[:2] == (400, "bad_message")


async def test_the_largest_layout_fits_even_as_a_spreadsheet(visit):
    game = await visit.create(*[",".join("1" + "0" * 999) + "\r"] * 1000)
    assert (await game.snapshot())["mines_left"] == 1000


@pytest.mark.parametrize("declared", [True, False])
async def test_a_body_over_the_limit_is_refused(visit, declared):
    async def chunks():
        for _ in range(5):
            yield b" " * 2**20

    reply = visit.http.post("/api/games", content=b" " * 5 * 2**20 if declared else chunks())
    assert (await refusal(reply))[:2] == (413, "too_large")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/api/games/" + "A" * 16, 404),
        ("GET", "/api/games/%00", 404),
        ("GET", "/api/games?after=x", 400),
        ("GET", "/api/nothing", 404),
        ("GET", "/static/nothing.js", 404),
        ("GET", "/static/%2e%2e/pyproject.toml", 404),
        ("GET", "/static/%00", 404),
        ("DELETE", "/api/games", 405),
        ("POST", "/api/qr", 400),
    ],
)
async def test_every_error_has_the_one_shape(visit, method, path, status):
    assert (await refusal(visit.http.request(method, path)))[0] == status


async def test_a_qr_code_is_a_square_with_finder_patterns(visit):
    invite = (await visit.create()).created["play_url"]
    rows = (await visit.http.post("/api/qr", json={"text": invite})).json()["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[0][:7] == rows[0][-7:] == rows[-1][:7] == "1111111"
    assert (await visit.http.post("/api/qr", json={"text": "x" * 257})).status_code == 400


@pytest.mark.parametrize("path", ["/", "/g/" + "A" * 16, "/g/" + "A" * 16 + "/rounds/1"])
async def test_a_page_comes_under_a_strict_policy(visit, path):
    reply = await visit.http.get(path)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "text/html; charset=utf-8")
    policy = reply.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_the_server_says_that_it_is_alive_and_which_store_is_ready(visit):
    assert (await visit.http.get("/healthz")).json() == {"status": "alive"}
    assert (await visit.http.get("/readyz")).json() == {"status": "ready", "store": "redis"}


async def test_settings_saved_with_a_byte_order_mark_make_a_game(visit):
    reply = await visit.http.post("/api/games", content='{"lives": 2}\r\n'.encode("utf-8-sig"))
    assert reply.status_code == 201


def test_only_the_transports_import_uvicorns_internals():
    package = ROOT / "server" / "cosweep"
    internal = re.compile(r"^\s*(from|import) uvicorn\.", re.MULTILINE)
    users = {path.parent for path in package.rglob("*.py") if internal.search(path.read_text())}
    assert users == {package / "web" / "transports"}
