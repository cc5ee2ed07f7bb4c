"""Reading a Redis URL. No message repeats any of it, since a typo can put a password anywhere.

redis-py reads the login, the hosts and the options. This adds the schemes that list several hosts,
and refuses with a cause what redis-py would ignore or stumble over later.
"""

import math
import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from redis import RedisError
from redis.asyncio import connection as redis_py

from cosweep.store.errors import StoreError

Shape = Literal["single", "sentinel", "cluster"]

_SCHEME = re.compile(r"(?:redis|valkey)(?P<tls>s?)(?:\+(?P<shape>sentinel|cluster))?|unix")
_HOST = re.compile(r"(?:\[[0-9a-fA-F:.]+\]|[\w.-]*)(?::[0-9]*)?")
_LOGIN = ("db", "username", "password", "sentinel_username", "sentinel_password")
_TIMES = ("socket_timeout", "socket_connect_timeout", "health_check_interval")
_TUNING = ("client_name", "socket_keepalive", "socket_read_size")
_TLS = (
    *("ssl_ca_certs", "ssl_ca_data", "ssl_ca_path", "ssl_cert_reqs", "ssl_check_hostname"),
    *("ssl_certfile", "ssl_keyfile", "ssl_password", "ssl_ciphers", "ssl_min_version"),
    *("ssl_include_verify_flags", "ssl_exclude_verify_flags"),
)
# A URL is often shared with other programs. These would resend a write, reshape the replies or
# size a pool, all of which the store decides for itself.
_IGNORED = (
    *("protocol", "legacy_responses", "decode_responses", "encoding", "encoding_errors"),
    *("retry_on_timeout", "retry_on_error", "max_connections", "timeout"),
)
_ESCAPE = "percent-encode any / ? # [ or ] in a password"


class Endpoint(NamedTuple):
    """A host and port, or with no port the path of a Unix socket."""

    host: str
    port: int | None

    def __str__(self) -> str:
        if self.port is None:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Login(NamedTuple):
    username: str = ""
    password: str = ""


class Timeouts(NamedTuple):
    """In seconds. `heartbeat` is how long an idle connection waits to send a PING."""

    reply: float = 2.0
    connect: float = 2.0
    heartbeat: float = 3.0


SERVER_TIMEOUTS = Timeouts()
# No player waits for an operator's command, and a game may come to it over a slow link.
COMMAND_TIMEOUTS = Timeouts(reply=20.0)


@dataclass(frozen=True)
class ConnectOptions:
    """What it takes to connect to a node. A second of `logins` is tried if the first fails."""

    logins: tuple[Login, ...] = field(repr=False)
    db: int
    tls: dict[str, Any] | None = field(repr=False)  # redis-py's ssl_* arguments
    tuning: dict[str, Any]
    timeouts: Timeouts
    url_host: str
    password_option: str = "password"


@dataclass(frozen=True)
class Address:
    shape: Shape
    endpoints: tuple[Endpoint, ...]
    options: ConnectOptions
    service: str
    sentinel_options: ConnectOptions


def parse_url(url: str, usual: Timeouts = SERVER_TIMEOUTS) -> Address:
    """The `usual` timeouts apply where the URL gives none."""
    parts, shape, secure = _split(url)
    query = _query(parts.query, secure)
    login, _, hosts = parts.netloc.rpartition("@")
    service, db = "", parts.path.strip("/")
    endpoints: tuple[Endpoint, ...]
    if parts.scheme == "unix":
        if hosts or not db or not unquote(db).isprintable():
            raise _bad("needs a socket's full path, as in unix:///run/redis.sock")
        endpoints, db = (Endpoint(unquote(parts.path), None),), ""
    else:
        endpoints = tuple(_endpoint(host, shape) for host in hosts.split(","))
    if shape == "single" and len(endpoints) > 1:
        raise _bad("lists several hosts, so it must start with redis+sentinel or redis+cluster")
    if shape == "sentinel":
        service, _, db = db.partition("/")
        if not service:
            raise _bad("needs the service's name, as in redis+sentinel://host:26379/mymaster")

    database = _database(query.pop("db", db) or "0", shape)
    found = _read(f"redis://{login}@/?{urlencode(query)}")
    shared = (
        _tls(found) if secure else None,
        {name: found[name] for name in _TUNING if name in found},
        _timeouts(found, usual),
        endpoints[0].host,
    )
    options = ConnectOptions(_logins(found, login, query), database, *shared)
    sentinels = Login(found.get("sentinel_username", ""), found.get("sentinel_password", ""))
    sentinel_options = ConnectOptions((sentinels,), 0, *shared, "sentinel_password")
    return Address(shape, endpoints, options, unquote(service), sentinel_options)


def _read(url: str) -> dict[str, Any]:
    try:
        return dict(redis_py.parse_url(url))
    except ValueError as error:
        if option := re.match(r"Invalid value for '(\w+)'", str(error)):
            raise _bad(f"has a value for {option[1]} that cannot be read") from None
        raise _bad(f"cannot be read; {_ESCAPE}") from None


def _split(url: str) -> tuple[SplitResult, Shape, bool]:
    """The URL's parts, its shape, and whether it asks for TLS."""
    try:
        url.encode()  # The environment can hold bytes that are not text.
        parts = urlsplit(url.strip())
    except ValueError:
        raise _bad(f"cannot be read; {_ESCAPE}") from None
    if not (scheme := _SCHEME.fullmatch(parts.scheme)):
        raise _bad(
            "must start with redis://, rediss://, valkey://, valkeys:// or unix://, "
            "or with redis+sentinel:// or redis+cluster://"
        )
    if parts.fragment or ("@" in parts.path and parts.scheme != "unix"):
        raise _bad(f"cannot be read; {_ESCAPE}")
    shapes: dict[str, Shape] = {"sentinel": "sentinel", "cluster": "cluster"}
    return parts, shapes.get(scheme["shape"], "single"), bool(scheme["tls"])


def _query(text: str, secure: bool) -> dict[str, str]:
    # A plus is a space only in forms, and generated passwords often hold one.
    query = dict(parse_qsl(text.replace("+", "%2B"), keep_blank_values=True))
    known = _LOGIN + _TIMES + _TUNING + _TLS
    if query.keys() - {*known, *_IGNORED}:
        if "@" in text:
            raise _bad(f"cannot be read; {_ESCAPE}")
        raise _bad("has an unknown option; it may have " + ", ".join(known))
    if not secure and query.keys() & _TLS:
        raise _bad("has TLS options, so it must start with rediss")
    return {name: value for name, value in query.items() if value and name not in _IGNORED}


def _endpoint(text: str, shape: Shape) -> Endpoint:
    found: dict[str, Any]
    try:
        found = _read(f"redis://{text}") if _HOST.fullmatch(text) else {"port": 0}
    except StoreError:
        found = {"port": 0}
    if found.get("port") == 0 or not (text or shape == "single"):
        raise _bad("needs a host, and any port from 1 to 65535, as in redis://localhost:6379")
    usual_port = 26379 if shape == "sentinel" else 6379
    return Endpoint(found.get("host", "localhost"), found.get("port", usual_port))


def _logins(found: dict[str, Any], front: str, query: dict[str, str]) -> tuple[Login, ...]:
    login = Login(found.get("username", ""), found.get("password", ""))
    if not front or ":" in front:
        return (login,)
    # A lone word before the @ is a password to redis-cli, and a user's name to redis-py.
    return Login(query.get("username", ""), login.username), login


def _database(text: str, shape: Shape) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise _bad("must give the database as a number, as in redis://localhost:6379/0")
    if shape == "cluster" and int(text):
        raise _bad("names a database, but a cluster has only database 0")
    return int(text)


def _timeouts(found: dict[str, Any], usual: Timeouts) -> Timeouts:
    given = [found.get(name, 0) for name in _TIMES]
    if not all(0 <= seconds < math.inf for seconds in given):
        raise _bad(f"must give {', '.join(_TIMES)} as seconds")
    return Timeouts(*(seconds or default for seconds, default in zip(given, usual, strict=True)))


def _tls(found: dict[str, Any]) -> dict[str, Any]:
    """redis-py reads the files only when it connects, so try each now, to name a bad one."""
    tls = {name: found[name] for name in _TLS if name in found}
    tls["ssl_cert_reqs"] = tls.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    tls.setdefault("ssl_password", "")  # Or OpenSSL asks for one at the terminal.
    if "ssl_certfile" not in tls:
        tls.pop("ssl_keyfile", None)
    checks: list[tuple[str | tuple[str, ...], str]] = [
        ("ssl_cert_reqs", "may set ssl_cert_reqs only to required, optional or none"),
        ("ssl_ca_", "has an ssl_ca_certs that is not a readable PEM file"),
        (
            ("ssl_certfile", "ssl_keyfile", "ssl_password"),
            "has an ssl_certfile and ssl_keyfile that are not a readable pair",
        ),
        ("ssl_", "has an ssl_ciphers or ssl_min_version that OpenSSL does not know"),
    ]
    for prefixes, complaint in checks:
        some = {name: value for name, value in tls.items() if name.startswith(prefixes)}
        try:
            redis_py.SSLConnection(**some).ssl_context.get()
        except (OSError, ValueError, TypeError, RedisError):
            raise _bad(complaint) from None
    return tls


def _bad(complaint: str) -> StoreError:
    return StoreError(f"The Redis URL {complaint}.")
