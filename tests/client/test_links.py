"""The addresses of games and servers."""

from urllib.parse import quote

import pytest

from cosweep.client import BadLink
from cosweep.client.links import Link, is_loopback, server_url


@pytest.mark.parametrize(
    ("url", "socket_url", "key"),
    [
        ("http://127.0.0.1:8000/g/abc#KEY", "ws://127.0.0.1:8000/ws/abc", "KEY"),
        (" HTTPS://example.com/sub/g/abc/?from=chat\n", "wss://example.com/sub/ws/abc", None),
        ("http://[::1]:80/g/abc#", "ws://[::1]:80/ws/abc", None),
    ],
)
def test_a_link_gives_the_socket_and_the_key(url, socket_url, key):
    link = Link.parse(url)
    assert (link.socket_url, link.key) == (socket_url, key)
    assert "KEY" not in repr(link)


ID = "AbCdEfGh12345678"
GAME = f"https://example.com/sub/g/{ID}"


@pytest.mark.parametrize(
    "text",
    [
        *(f"{GAME}#KEY{tail}" for tail in (".", ")", "&e=1", "?utm_source=chat", "%20", "/", "_")),
        *(f"{GAME}{mark}KEY" for mark in ("%23", "%2523", "/#", "?fbclid=1#", "/rounds/2#")),
        f"{GAME}%23KEY?utm_source=chat#_=_",
        f"<{GAME}#KEY>",
        f"Come and play: {GAME}#KEY, it is fun",
        f"[{GAME}]({GAME}#KEY)",
        f"https://filter.example/url?q={GAME}%23KEY&sa=D",
        f"https://filter.example/?url={quote(f'{GAME}#KEY', safe='')}&data=05",
        f"https://filter.example/v3/__{GAME}*KEY__;Iw!!",
        f"example.com/sub/g/{ID}#KEY",
    ],
)
def test_a_link_that_mail_or_chat_has_altered_is_still_read(text):
    assert Link.parse(text) == Link("https://example.com/sub", ID, "KEY")


@pytest.mark.parametrize("tail", [".", ")", "?overlay", "&e=1", "#", "#_=_"])
def test_what_follows_a_watch_link_is_no_key(tail):
    assert Link.parse(GAME + tail) == Link("https://example.com/sub", ID)


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "192.168.1.5:8000"])
def test_a_nearby_server_without_a_scheme_speaks_plain_http(host):
    assert Link.parse(f"{host}/g/{ID}#KEY").server == f"http://{host}"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("example.com/g/abc", "does not start with http"),
        ("https://example.com/", "names no game"),
        ("http:///g/abc", "no usable host"),
        ("http://example.com:99999/g/abc", "no usable host"),
        ("http://[::1/g/abc", "no usable host"),
        ("http://a..b/g/abc", "no usable host"),
    ],
)
def test_a_bad_link_is_told_its_fault_without_repeating_its_key(url, cause):
    with pytest.raises(BadLink, match=cause) as fault:
        Link.parse(f"{url}#secret")
    assert "secret" not in str(fault.value)


def test_only_this_machines_addresses_count_as_loopback():
    assert all(is_loopback(f"http://{host}:1") for host in ("localhost", "127.0.0.2", "[::1]"))
    assert not any(is_loopback(f"http://{host}") for host in ("localhost.example", "192.0.2.1"))


def test_a_games_link_is_not_taken_for_a_server():
    with pytest.raises(BadLink, match="names a game"):
        server_url("https://example.com/mines/g/abc#KEY")
