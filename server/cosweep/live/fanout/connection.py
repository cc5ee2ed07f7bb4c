"""A client in a game, and the transport that reaches it."""

import asyncio
from typing import Protocol

from cosweep.core.errors import Refusal
from cosweep.game.modes import NO_TEAM
from cosweep.live.fanout.views import Revision
from cosweep.protocol import Acking, Close, Error, Role, encode
from cosweep.protocol.errors import explanation
from cosweep.runtime import metrics
from cosweep.runtime.rates import Bucket


class Transport(Protocol):
    """A socket that never makes its caller wait. Once it has closed, calls do nothing."""

    backlogged: bool
    """True while the client has much left to read: send it only what cannot wait."""

    def send(self, message: bytes) -> None: ...

    def send_all(self, messages: list[bytes]) -> None:
        """In one write, which costs about as much as that of one message."""

    def close(self, code: int) -> None: ...

    def pause(self) -> None:
        """Deliver no more messages until each `pause` has had its `resume`."""

    def resume(self) -> None: ...


class Connection:
    """One client of one game: who it is, and how far it has been brought up to date."""

    __slots__ = (
        "ack",
        "address",
        "asked_team",
        "buckets",
        "extra",
        "feed",
        "held",
        "left",
        "notices",
        "player",
        "prepared",
        "role",
        "seen",
        "served_at",
        "token",
        "transport",
        "waiting",
    )

    def __init__(self, transport: Transport, address: str = "") -> None:
        self.transport = transport
        self.address = address  # whose shares it draws on; empty for the server's own seats
        self.buckets: dict[str, Bucket] = {}  # by rate: see `live.rates`
        self.role: Role | None = None  # None until admitted
        self.player: int | None = None
        self.token: bytes | None = None  # the seat's, since a failover can reuse a seat's id
        self.left = False
        self.feed = NO_TEAM
        self.asked_team: int | None = None  # whose board to show it, from outside a race
        self.extra = False  # a further socket of someone who is counted already
        self.seen: Revision | None = None  # as of the last message; None if it needs a snapshot
        self.served_at = 0.0
        self.notices = 0  # the version of the last notices sent
        self.waiting = 0  # commands in the actor's hands
        self.held = False  # whether the actor has paused the transport
        self.prepared: tuple[object, asyncio.Task[object]] | None = None  # see `preparing`
        self.ack: int | None = None  # the last command settled, until the client has been told

    @property
    def seat(self) -> int:
        """The player's id, where the role has shown that there is one."""
        assert self.player is not None
        return self.player

    def send(self, message: Acking) -> None:
        self.transport.send(encode(message))

    def refuse(self, command: int | None, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.send(Error(id=command, **explanation(refusal.code, refusal)))

    def dismiss(self, code: Close, refusal: Refusal | None = None) -> None:
        """Close the socket, first saying why if the client should know."""
        if refusal is not None:
            self.send(Error(id=None, **explanation(refusal.code, refusal)))
        if not self.left:
            metrics.DROPS.labels(code.name.lower()).inc()
        self.left = True
        self.transport.close(code)


class _NoTransport:
    backlogged = True

    def send(self, message: bytes) -> None: ...

    def send_all(self, messages: list[bytes]) -> None: ...

    def close(self, code: int) -> None: ...

    def pause(self) -> None: ...

    def resume(self) -> None: ...


def server_connection(player: int | None) -> Connection:
    """For commands that the server sends as a player: a bot's, or the crowd's."""
    connection = Connection(_NoTransport())
    connection.role, connection.player, connection.left = "player", player, True
    return connection
