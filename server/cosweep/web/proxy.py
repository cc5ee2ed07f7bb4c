"""Who is calling, and from which page, as far as proxies let us know."""

import logging
from collections import Counter
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from cosweep.core.errors import Forbidden
from cosweep.web.config import Config

_MAX_HOPS = 8
_SAMPLED_VISITORS = 20
_NEARLY_ALL = 0.9

log = logging.getLogger(__name__)


class SharedAddressAlarm:
    """Warns once when a proxy names many visitors, and nearly all of them count as one address."""

    def __init__(self) -> None:
        self._counted_as: dict[IPv4Address | IPv6Address, str] = {}
        self._warned = False

    def note(self, connection: HTTPConnection, counted_as: str) -> None:
        named = _first(connection, "x-real-ip"), _first(connection, "x-forwarded-for")
        for visitor in filter(None, map(_parse, named)):
            self._counted_as[visitor] = counted_as
        if len(self._counted_as) < _SAMPLED_VISITORS:
            return
        [(shared, visitors)] = Counter(self._counted_as.values()).most_common(1)
        if visitors >= _NEARLY_ALL * len(self._counted_as) and not self._warned:
            self._warned = True
            log.warning(
                "Nearly all visitors count as the address %s, and so share its limits. If that is "
                "a proxy's, set COSWEEP_TRUSTED_PROXIES and COSWEEP_CLIENT_IP_HEADER.",
                shared,
            )
        self._counted_as.clear()


def address(connection: HTTPConnection, config: Config) -> str:
    """The nearest address that is no trusted proxy's. Anything further left may be forged."""
    caller = _parse(connection.client.host if connection.client else "")
    trusted = config.behind_any_proxy or _is_proxy(caller, config)
    header = config.client_ip_header
    if trusted and header and (visitor := _parse(_hops(connection, header)[-1])):
        return _subscriber(visitor)
    hops = _hops(connection, "x-forwarded-for")
    while trusted and hops and (hop := _parse(hops.pop())):
        caller, trusted = hop, _is_proxy(hop, config)
    return _subscriber(caller)


def direct_address(peer: tuple[str, int] | None, config: Config) -> str | None:
    """The address of a TCP connection's peer, or None for a proxy, which speaks for many."""
    caller = _parse(peer[0] if peer else "")
    return None if config.behind_any_proxy or _is_proxy(caller, config) else _subscriber(caller)


def site_url(connection: HTTPConnection, config: Config) -> str:
    """The site as the caller sees it. Forged headers spoil only the forger's own links."""
    scheme = _first(connection, "x-forwarded-proto") or connection.scope["scheme"]
    secure = scheme in ("https", "wss")
    return f"{'https' if secure else 'http'}://{_host(connection)}{config.root_path}"


def check_origin(connection: HTTPConnection, config: Config) -> None:
    """Another site's page must not act here with its visitors' addresses."""
    origin = connection.headers.get("origin", "").lower()
    if not origin or origin in config.origins:
        return
    host = _host(connection)
    try:
        page, here = urlsplit(origin), urlsplit(f"//{host}")
        # Proxies often pass the host on without its port.
        same = page.hostname == here.hostname and here.port in (None, _port(page.scheme, page.port))
    except ValueError:
        same = False
    if not (same and host):
        raise Forbidden(
            "Pages of this origin may not use this server. Its operator can pass the Host header "
            "through the proxy, or add the origin to COSWEEP_ORIGINS."
        )


def _hops(connection: HTTPConnection, header: str) -> list[str]:
    """Proxies append to a header, so its last entry is the nearest one's."""
    return ",".join(connection.headers.getlist(header)).split(",")[-_MAX_HOPS:]


def _subscriber(caller: IPv4Address | IPv6Address | None) -> str:
    if isinstance(caller, IPv6Address):
        # One subscriber holds a whole /64.
        return str(ip_network((int(caller) >> 64 << 64, 64)))
    return str(caller)


def _port(scheme: str, port: int | None) -> int:
    return port or (443 if scheme == "https" else 80)


def _host(connection: HTTPConnection) -> str:
    return _first(connection, "x-forwarded-host") or _first(connection, "host")


def _first(connection: HTTPConnection, header: str) -> str:
    return connection.headers.get(header, "").partition(",")[0].strip().lower()


def _is_proxy(caller: IPv4Address | IPv6Address | None, config: Config) -> bool:
    return caller is not None and any(caller in network for network in config.proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        parsed = ip_address(text)
    except ValueError:
        return None
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed
