"""The addresses of servers and games."""

import contextlib
import ipaddress
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import SplitResult, unquote, urlsplit

from cosweep.client.errors import BadLink

_MAX_LINK_CHARACTERS = 8192
_MAX_ENCODINGS = 3
# The last address before /g/, since a mail filter wraps a link in one of its own.
_GAME = re.compile(r"(?i:(https?://(?:(?!https?://)[^\s?#])*))/g/([A-Za-z0-9]+)(\S*)")
# Chat programs show a link without its scheme. Only a whole id makes that a link.
_BARE_GAME = re.compile(r"(?<![^\s<(\"'])([\w\[][^\s?#]*)/g/([A-Za-z0-9]{16})\b(\S*)")
# Some filters write `*` for `#`.
_KEY = re.compile(r"(?:^\*|#|%(?:25)*23)([A-Za-z0-9]+)")


@dataclass(frozen=True)
class Link:
    """A host, play or watch link, taken apart. `server` includes any sub-path."""

    server: str
    game: str
    key: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        """Find the link in `url`, whatever a mail or chat program has done to it."""
        advice = "A game's link looks like https://example.com/g/ID#KEY."
        if not (found := _find_game(url[:_MAX_LINK_CHARACTERS])):
            _split(url, advice)
            raise BadLink(f"That link names no game. {advice}")
        server, game, rest = found
        parts, key = _split(server, advice), _KEY.search(rest)
        return cls(f"{parts.scheme}://{parts.netloc}{parts.path}", game, key[1] if key else None)

    @property
    def watch_url(self) -> str:
        return f"{self.server}/g/{self.game}"

    @property
    def url(self) -> str:
        return f"{self.watch_url}#{self.key}" if self.key else self.watch_url

    @property
    def socket_url(self) -> str:
        return f"ws{self.server.removeprefix('http')}/ws/{self.game}"


def server_url(url: str) -> str:
    """A server's address, checked, without a slash at its end."""
    parts = _split(url, "A server's address looks like http://127.0.0.1:8000.")
    if re.search(r"/g/[^/]+/?$", parts.path):
        raise BadLink("That link names a game. Give its server's address: the part before /g/.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


def host_of(url: str) -> str:
    """The host and port, fit for a message: without any password."""
    return urlsplit(url).netloc.rpartition("@")[2]


def is_loopback(url: str) -> bool:
    """Whether the address is this machine's own, which no proxy could reach."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def _find_game(text: str) -> tuple[str, str, str] | None:
    """The server's address, the game's id and whatever follows."""
    for _ in range(_MAX_ENCODINGS):
        if found := _GAME.search(text):
            return found[1], found[2], found[3]
        text = unquote(text)
    if "://" not in text and (found := _BARE_GAME.search(text)):
        return f"{_likely_scheme(found[1])}://{found[1]}", found[2], found[3]
    return None


def _likely_scheme(server: str) -> str:
    """Plain HTTP only for this machine or its own network, where no certificate is usual."""
    with contextlib.suppress(ValueError):
        url = f"//{server}"
        if is_loopback(url) or ipaddress.ip_address(urlsplit(url).hostname or "").is_private:
            return "http"
    return "https"


def _split(url: str, advice: str) -> SplitResult:
    # No message repeats the link, since it may hold a key.
    try:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https"):
            raise BadLink(f"That link does not start with http:// or https://. {advice}")
        if parts.hostname and parts.hostname.encode("idna") and parts.port != 0:
            return parts
    except BadLink:
        raise
    except ValueError:
        pass
    raise BadLink(f"That link has no usable host and port. {advice}")
