"""Slow steps of a handler, done beside the actor so that only their own sender waits."""

from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from cosweep.core.errors import Refusal
from cosweep.live.fanout.connection import Connection
from cosweep.live.inbox import NotReady
from cosweep.live.kind import BaseRoom

T = TypeVar("T")


def prepared(
    room: BaseRoom, connection: Connection, purpose: object, work: Callable[[], Awaitable[T]]
) -> T:
    """What `work` returns or refuses. Until that is known, this raises `NotReady`.

    The handler is then run again, and an equal `purpose` finds the same work. A connection holds
    one at a time, in `connection.prepared`; set that to None once it has been used.
    """
    if connection.prepared is None or connection.prepared[0] != purpose:
        connection.prepared = purpose, room.start(_outcome(work))
    task = connection.prepared[1]
    if not task.done():
        raise NotReady(task)
    if isinstance(outcome := task.result(), Refusal):
        connection.prepared = None
        raise outcome
    return cast(T, outcome)


async def _outcome(work: Callable[[], Awaitable[T]]) -> T | Refusal:
    try:
        return await work()
    except Refusal as refusal:
        return refusal
