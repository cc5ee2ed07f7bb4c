"""Origins, proxies and the root path."""

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus

from cosweep.web.config import Config
from cosweep.web.proxy import address


def configured(root_path="", **environment):
    return Config.read(
        environment, redis_url=None, data=None, root_path=root_path, rate_limits=True
    )


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "counted"),
    [
        ("", "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("", "127.0.0.1", "198.51.100.7", "127.0.0.1"),
        ("10.0.0.0/8", "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.0/8", "10.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        ("10.0.0.0/8", "10.0.0.1", "203.0.113.9, 198.51.100.7:443, 10.2.2.2", "198.51.100.7"),
        ("10.0.0.0/8", "::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.0/8", "10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1"),
        ("*", "192.0.2.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        ("*", "192.0.2.1", "[2001:db8:1:2:3::4]:80", "2001:db8:1:2::/64"),
    ],
)
@pytest.mark.parametrize("variable", ["COSWEEP_TRUSTED_PROXIES", "FORWARDED_ALLOW_IPS"])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(
    variable, trusted, peer, forwarded, counted
):
    headers = [(b"x-forwarded-for", forwarded.encode())]
    connection = HTTPConnection({"type": "http", "client": (peer, 1), "headers": headers})
    assert address(connection, configured(**{variable: trusted})) == counted


@pytest.mark.parametrize(
    ("trusted", "named", "counted"),
    [
        ("*", ["198.51.100.7"], "198.51.100.7"),
        ("10.0.0.0/8", ["2001:db8:1:2:3::4"], "2001:db8:1:2::/64"),
        ("*", ["203.0.113.9", "198.51.100.7"], "198.51.100.7"),
        ("*", [], "192.0.2.1"),
        ("*", ["nonsense"], "192.0.2.1"),
        ("", ["198.51.100.7"], "10.0.0.1"),
        ("172.16.0.0/12", ["198.51.100.7"], "10.0.0.1"),
    ],
)
def test_a_hosts_own_header_counts_only_from_a_trusted_proxy(trusted, named, counted):
    headers = [(b"x-forwarded-for", b"192.0.2.1"), *((b"fly-client-ip", n.encode()) for n in named)]
    connection = HTTPConnection({"type": "http", "client": ("10.0.0.1", 1), "headers": headers})
    config = configured(COSWEEP_TRUSTED_PROXIES=trusted, COSWEEP_CLIENT_IP_HEADER="Fly-Client-IP")
    assert address(connection, config) == counted


@pytest.mark.parametrize(
    ("header", "visitors", "warnings"),
    [("", 60, 1), ("Fly-Client-IP", 60, 0), ("", 1, 0)],
    ids=["misread", "well read", "a classroom"],
)
async def test_visitors_who_all_count_as_their_proxy_are_logged_once(
    limited, caplog, header, visitors, warnings
):
    visit = await limited(trusted_proxies="*", client_ip_header=header, requests_per_second=1000)
    for request in range(60):
        visitor = f"198.51.100.{request % visitors}"
        headers = {"Fly-Client-IP": visitor, "X-Forwarded-For": f"{visitor}, 192.0.2.1"}
        await visit.http.get("/api/games", headers=headers)
    assert caplog.text.count("count as the address 192.0.2.1") == warnings


@pytest.mark.parametrize(
    "setting",
    [
        {"COSWEEP_TRUSTED_PROXIES": "proxy.example"},
        {"COSWEEP_CLIENT_IP_HEADER": "Fly-Client-IP: 1"},
        {"COSWEEP_ORIGINS": "example.org"},
        {"COSWEEP_LOG_LEVEL": "loud"},
        {"COSWEEP_MESSAGE_BYTES": "1.5"},
        {"COSWEEP_HELLO_SECONDS": "nan"},
        {"COSWEEP_GAMES_PER_MINUTE": "0"},
    ],
)
def test_a_bad_variable_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        configured(**setting)


@pytest.mark.parametrize("path", ['/a"b', "/a/../b", "/a b", "https://example.org/a"])
def test_a_root_path_that_could_break_a_page_is_refused(path):
    with pytest.raises(ValueError, match="--root-path"):
        configured(path)


@pytest.mark.parametrize(
    "origin", ["https://example.org", "null", "http://127.0.0.1:1", "http://["]
)
async def test_another_sites_page_is_refused(visit, origin):
    reply = await visit.http.post("/api/games", headers={"Origin": origin})
    assert (reply.status_code, reply.json()["error"]["code"]) == (403, "forbidden")
    with pytest.raises(InvalidStatus, match="403"):
        await visit.connect((await visit.create()).id, origin=origin)


@pytest.mark.parametrize(
    ("headers", "site"),
    [
        ({"Host": "mines.example:8000"}, "http://mines.example:8000"),
        ({"Host": "mines.example", "X-Forwarded-Proto": "https"}, "https://mines.example"),
        ({"X-Forwarded-Host": "mines.example:81, inner"}, "http://mines.example:81"),
    ],
)
async def test_the_sites_own_page_gets_links_as_it_sees_the_site(visit, headers, site):
    reply = await visit.http.post("/api/games", headers=headers | {"Origin": site})
    assert reply.json()["watch_url"].startswith(f"{site}/g/")


async def test_a_listed_origin_may_use_the_server(limited):
    visit, origin = await limited(origins="https://friend.example"), "https://friend.example"
    reply = await visit.http.post("/api/games", headers={"Origin": origin})
    assert reply.headers["access-control-allow-origin"] == origin
    peer = await visit.connect(reply.json()["id"], origin=origin)
    await peer.say("hello", v=1)
    await peer.hears("snapshot")
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    assert (await visit.http.options("/api/games", headers=asking | {"Origin": origin})).is_success


async def test_a_root_path_works_whether_or_not_the_proxy_strips_it(limited_process):
    visit = await limited_process("--root-path", "mines/")
    for prefix in ("", "/mines"):
        made = (await visit.http.post(f"{prefix}/api/games")).json()
        assert made["watch_url"] == f"{visit.url}/mines/g/{made['id']}"
        assert '<base href="/mines/">' in (await visit.http.get(prefix or "/")).text
        assert (await visit.http.get(f"{prefix}/static/index.html")).is_success
