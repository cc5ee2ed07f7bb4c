"""One socket: the handshake, and typed messages each way. It never reconnects."""

import asyncio
import contextlib
import operator
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any, Generic, Self, TypeVar, get_args

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.protocol import State

from cosweep.client.errors import ClientError, Closed, Garbled, Unreachable
from cosweep.client.links import Link, host_of, is_loopback
from cosweep.protocol import (
    VERSION,
    Ack,
    Acking,
    Command,
    Error,
    Hello,
    ServerMessage,
    Signal,
    Snapshot,
    Welcome,
)
from cosweep.protocol.world import WorldCommand, WorldSignal

OPEN_SECONDS = 30
# The largest snapshot: a million cells, each with an owner.
MAX_MESSAGE_BYTES = 32 * 2**20
_MAX_EARLY = 64
_FINAL_CODES = range(4400, 4500)

Message = TypeVar("Message", bound=Acking)


class _Header(Acking, kw_only=True):
    type: str


encode = msgspec.json.Encoder(enc_hook=operator.index).encode  # for NumPy's integers


def decoder(union: Any) -> Callable[[bytes | str], Any]:
    """A message of an unknown type comes back as an `Ack`, since it may settle commands too."""
    known_types = {kind.__struct_config__.tag for kind in get_args(union)}
    decode_known = msgspec.json.Decoder(union).decode

    def decode(frame: bytes | str) -> Any:
        try:
            return decode_known(frame)
        except (msgspec.DecodeError, UnicodeError) as error:
            try:
                header = msgspec.json.decode(frame, type=_Header)
            except (msgspec.DecodeError, UnicodeError):
                header = None
            if header is None or header.type in known_types:
                raise Garbled(f"The server sent a message that makes no sense: {error}.") from None
            return Ack(ack=header.ack)

    return decode


decode: Callable[[bytes | str], ServerMessage] = decoder(ServerMessage)


class BaseConnection(Generic[Message]):
    """Its methods raise `Closed` if the server forbids a retry, and otherwise `Unreachable`."""

    def __init__(self, socket: ClientConnection, decode: Callable[[bytes], Message]) -> None:
        self._decode = decode
        self._socket = socket
        self._last_error: Error | None = None

    @classmethod
    @contextlib.asynccontextmanager
    async def greeting(
        cls, link: Link, hello: Hello, decode: Callable[[bytes], Message]
    ) -> AsyncIterator[Self]:
        """Connect and say hello. The block reads the answer, and has only so long to do it."""
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                connection = cls(await open_socket(link), decode)
                try:
                    await connection.send(hello)
                    yield connection
                except BaseException:
                    connection.abort()
                    raise
        except TimeoutError:
            raise Unreachable(f"{host_of(link.server)} did not answer in time.") from None

    async def send(self, message: Hello | Command | Signal | WorldCommand | WorldSignal) -> None:
        """Nothing is promised of delivery: a closed socket shows itself in `receive`."""
        try:
            await self._socket.send(encode(message), text=True)
        except ConnectionClosed:
            return

    async def receive(self) -> Message:
        try:
            message = self._decode(await self._socket.recv(decode=False))
        except ConnectionClosed as closed:
            raise explain_close(closed, self._last_error) from None
        # Only an error that comes just before a close is its cause.
        self._last_error = message if isinstance(message, Error) and message.id is None else None
        return message

    async def close(self) -> None:
        if not self._gone:
            await self._socket.close()

    def abort(self) -> None:
        """Drop the socket at once, with no closing handshake."""
        if not self._gone:
            self._socket.transport.abort()

    @property
    def _gone(self) -> bool:
        """asyncio fails to abort a transport that has closed while it had bytes to send."""
        return self._socket.state is State.CLOSED


class Connection(BaseConnection[ServerMessage]):
    """To a game."""

    welcome: Welcome
    early: deque[ServerMessage]  # what came before the first snapshot

    @classmethod
    async def open(
        cls,
        link: Link,
        *,
        name: str | None = None,
        token: str | None = None,
        bot: bool = False,
        team: int | None = None,
        sit: bool = False,
    ) -> tuple[Self, Snapshot]:
        """Connect and say hello. Returns once the first snapshot has come."""
        hello = Hello(VERSION, link.key, name and sendable(name), token, bot, team, sit=sit)
        async with cls.greeting(link, hello, decode) as connection:
            while not isinstance(welcome := await connection.receive(), Welcome):
                pass
            connection.welcome, connection.early = welcome, deque(maxlen=_MAX_EARLY)
            while not isinstance(snapshot := await connection.receive(), Snapshot):
                connection.early.append(snapshot)
            return connection, snapshot


def explain_close(closed: ConnectionClosed, error: Error | None) -> ClientError:
    """Why a socket closed. `error` is the message that came just before, if it was one."""
    if closed.rcvd is None:
        return Unreachable("The connection to the server was lost.")
    code, reason = closed.rcvd.code, closed.rcvd.reason
    message = f"The server closed the connection ({f'{code} {reason}'.strip()})."
    if code not in _FINAL_CODES:
        return Unreachable(error.message if error else message)
    return Closed(error.code, error.message) if error else Closed("closed", message)


def sendable(typed: str) -> str:
    """An argument in another encoding holds surrogates, which JSON cannot carry."""
    return typed.encode(errors="replace").decode()


async def open_socket(
    link: Link, kind: type[ClientConnection] = ClientConnection
) -> ClientConnection:
    """A WebSocket to the game, before any hello."""
    try:
        return await connect(
            link.socket_url,
            proxy=None if is_loopback(link.server) else True,
            max_size=MAX_MESSAGE_BYTES,
            open_timeout=None,
            close_timeout=2,
            create_connection=kind,
        )
    # ImportError: a SOCKS proxy needs a package that may be missing.
    except (OSError, EOFError, ImportError, WebSocketException) as error:
        raise Unreachable(f"Cannot reach the game at {host_of(link.server)}: {error}") from error
