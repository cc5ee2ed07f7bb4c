"""How redis-py is to make a connection: its arguments, and what is checked once it is open."""

import ssl
from collections.abc import Mapping
from functools import partial
from typing import Any

import redis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from cosweep.store.errors import Unavailable
from cosweep.store.redis.address import ConnectOptions, Endpoint
from cosweep.store.redis.errors import CLOSED, NOT_REDIS, is_name_mismatch, is_reply

_TOO_OLD = "is too old: Cosweep needs Redis 7.0 or later"
_NEEDS_TLS = "If it expects TLS, start the URL with rediss"
_NEEDS_CERTIFICATE = "If it expects a certificate, add ssl_certfile and ssl_keyfile to the URL"


class _TlsConnection(SSLConnection):
    """Accepts a certificate for the URL's host as well as one for the node's own address.

    A managed cluster's nodes may announce IP addresses and share a certificate that names none.
    """

    def __init__(self, url_host: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._url_host = url_host
        self._expected_name = self.host

    async def _connect(self) -> None:
        try:
            await super()._connect()  # type: ignore[no-untyped-call]
        except ssl.SSLError as error:
            if not is_name_mismatch(error) or self._expected_name == self._url_host:
                raise
            self._expected_name = self._url_host
            await self._connect()

    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), "server_hostname": self._expected_name}


def connection_arguments(endpoint: Endpoint, options: ConnectOptions) -> dict[str, Any]:
    tuning = dict(options.tuning)
    name = tuning.pop("client_name", "cosweep")
    place: dict[str, Any] = {"host": endpoint.host, "port": endpoint.port}
    if endpoint.port is None:
        tuning.pop("socket_keepalive", None)
        place = {"connection_class": UnixDomainSocketConnection, "path": endpoint.host}
    elif options.tls is None:
        place["connection_class"] = Connection
    else:
        place |= {"connection_class": _TlsConnection, "url_host": options.url_host, **options.tls}
    return {
        **place,
        **tuning,
        **options.logins[0]._asdict(),
        "db": options.db,
        "protocol": 2,
        "retry": Retry(NoBackoff(), 0),  # Only the caller knows whether a write may be resent.
        "socket_timeout": None,  # It costs a timer for each reply. Our callers keep the time.
        "socket_connect_timeout": options.timeouts.connect,
        "driver_info": None,
        "redis_connect_func": partial(_handshake, endpoint, options, name),
    }


def pool_of_one(endpoint: Endpoint, options: ConnectOptions) -> ConnectionPool:
    return ConnectionPool(max_connections=1, **connection_arguments(endpoint, options))


def hello_fields(reply: list[Any]) -> dict[bytes, Any]:
    return dict(zip(reply[::2], reply[1::2], strict=True))


async def _handshake(
    endpoint: Endpoint, options: ConnectOptions, name: str, connection: AbstractConnection
) -> None:
    try:
        await connection.on_connect()
        await connection.send_command("HELLO", 2, "SETNAME", name)
        complaint = _complaint_about(await connection.read_response())
    except redis.InvalidResponse:
        complaint = NOT_REDIS
    except redis.RedisError as error:
        if is_reply(error) and (connection.username, connection.password) != options.logins[-1]:
            connection.username, connection.password = options.logins[-1]
            await connection.disconnect(nowait=True)
            await connection.connect()  # type: ignore[no-untyped-call]
            return
        if error.status_code == "NOAUTH":
            complaint = f"needs a {options.password_option}, which the URL lacks"
        elif error.status_code == "WRONGPASS":
            complaint = "refused the user name or password"
        elif "unknown command" in str(error) and "HELLO" in str(error):
            complaint = _TOO_OLD
        elif is_reply(error):
            raise
        else:
            complaint = f"{CLOSED}. {_NEEDS_CERTIFICATE if options.tls else _NEEDS_TLS}"
    if complaint:
        raise Unavailable(f"Redis at {endpoint} {complaint}.")


def _complaint_about(hello_reply: Any) -> str | None:
    try:
        hello = hello_fields(hello_reply)
        release = int(hello[b"version"].partition(b".")[0])
    except (AttributeError, KeyError, TypeError, ValueError):
        return NOT_REDIS
    if release < 7:
        return _TOO_OLD
    # A replica would answer reads, but from a log that may be behind.
    if hello[b"mode"] == b"standalone" and hello[b"role"] != b"master":
        return "is a read-only replica, and Cosweep needs the primary"
    return None
