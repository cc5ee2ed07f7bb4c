"""What the actor, the session and the registry need from a kind of room. See `game_kind`."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Container, Coroutine
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import Envelope, Inbox
from cosweep.live.journal import Journal
from cosweep.runtime.services import Services

T = TypeVar("T")

Submit = Callable[[Connection, Any], None]
"""Queues a command for the room's actor, as a client's session would."""


class BaseRoom(ABC):
    """A log's state and its connections, as one process holds them."""

    journal: Journal[Any, Any]
    made_on_demand = False
    """Whether `load` makes a log that is missing. Then losing the log closes no socket."""

    def __init__(self, id: str, services: Services, submit: Submit) -> None:
        self.id = id
        # A game's id lets anyone watch, so logs get only enough of it to tell rooms apart.
        self.label = id[:6]
        self.services = services
        self.limits = services.limits
        self.submit = submit
        self.loaded = False
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def busy(self) -> bool:
        """Whether it has work of its own, for which it stays open though nobody is here."""
        return False

    def asked_for_by(self, address: str) -> None:  # noqa: B027
        """A hello or a request from this address is on its way. One comes before the first load."""

    @abstractmethod
    async def load(self, *, again: bool) -> None:
        """Load the journal, set `loaded`, and bring every connection up to date from scratch.

        It is loaded `again` when the log no longer holds this process's place. Raising `Missing` or
        `Full` closes the room.
        """

    @abstractmethod
    def everyone(self) -> list[Connection]:
        """All who have joined. A room that stays empty is closed."""

    @abstractmethod
    def leave(self, connection: Connection) -> None:
        """A connection is gone. It may never have joined, and this may be told twice."""

    @abstractmethod
    def drained(self, connection: Connection) -> None:
        """A connection has read its backlog, and can be sent what it was spared."""

    @abstractmethod
    def deliver_note(self, topic: str, note: bytes) -> None:
        """Another process sent this on the bus."""

    @abstractmethod
    def tick(self) -> None:
        """A few seconds have passed, and someone is connected here."""

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run something beside the actor, for no longer than the room is open."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        """The actor has stopped, and has dismissed everyone."""
        self.loaded = False
        for task in self._tasks:
            task.cancel()


R = TypeVar("R", bound=BaseRoom)


@dataclass(frozen=True, slots=True)
class RoomKind(Generic[R]):
    """A room's messages, and the functions that handle them."""

    ids: re.Pattern[str]
    """The ids of its logs. No two kinds share one."""
    not_found: str
    """What a client is told when there is no such log."""
    open: Callable[[str, Services, Submit], R]

    decode: Callable[[bytes | str], Any]
    """Reads a `hello`, one of `commands`, a `Clock`, or else a signal."""
    hello: type[Any]
    commands: Container[type]

    charge: Callable[[R, Connection, Any, int], float]
    """Counts a command, of so many bytes, against its rates as it arrives. Raises `RateLimited`.

    Returns the seconds of work for which it must wait its turn before the actor sees it, or 0.
    The room may not be loaded yet.
    """
    signal: Callable[[R, Connection, Any], bool]
    """Handles a signal as it arrives. Returns False if it was over its rate."""

    take: Callable[[R, Inbox], list[Envelope]]
    """Takes from the inbox the messages that are handled together. Hellos go only with hellos."""
    handle: Callable[[R, list[Envelope]], Awaitable[None]]
    """Stores what a batch does, and answers its senders. It may raise `NotReady`.

    After `NotReady` or a reload it gets the same messages again, so it answers only at its end.
    """
