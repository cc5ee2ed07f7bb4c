"""Telling readers that the mirror has changed, in bounded memory."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Literal
from weakref import WeakSet

from cosweep import protocol
from cosweep.client.errors import ClientError
from cosweep.client.mirror import Mirror
from cosweep.protocol import Run

MAX_BACKLOG = 64


@dataclass(frozen=True, slots=True)
class Update:
    """Something that happened. The mirror shows it already, and perhaps later things too.

    After a `snapshot` anything may differ. A `diff` has runs of `cells`, and `by` lists the
    players whose moves they were. `disconnected` lasts until the next `snapshot`.
    A `chat` has its new `lines`, and `reactions` those that have just come.
    """

    kind: Literal[
        "snapshot", "diff", "presence", "disconnected", "chat", "reactions", "votes", "knocks"
    ]
    cells: Sequence[Run] = ()
    by: Sequence[int] = ()
    lines: Sequence[protocol.ChatLine] = ()
    reactions: protocol.Reactions | None = None


def repeats(board: Mirror, message: protocol.ServerMessage) -> bool:
    """Whether a message only confirms the chat, votes or knocks that the mirror holds already."""
    if isinstance(message, protocol.Chat):
        return message.all and message.lines == board.chat
    if isinstance(message, protocol.Knocks):
        return message.waiting == board.knocks
    return isinstance(message, protocol.Votes) and message == board.votes


def update_for(message: protocol.ServerMessage) -> Update | None:
    """None for a message that changes nothing in the mirror."""
    match message:
        case protocol.Diff():
            return Update("diff", message.cells, message.by or ())
        case protocol.Snapshot():
            return Update("snapshot")
        case protocol.Presence() | protocol.Deserted():
            return Update("presence")
        case protocol.Chat():  # history that is sent again must not look newly said
            return Update("chat", lines=() if message.all else message.lines)
        case protocol.Reactions():
            return Update("reactions", reactions=message)
        case protocol.Votes():
            return Update("votes")
        case protocol.Knocks() | protocol.Queued():
            return Update("knocks")
    return None


class _Reader:
    def __init__(self) -> None:
        self.backlog = deque([Update("snapshot")])
        self.woken = asyncio.Event()


class UpdateStream:
    """Gives each reader every update, or one `snapshot` in place of those that it fell behind."""

    def __init__(self) -> None:
        self._readers: WeakSet[_Reader] = WeakSet()
        self._ended = False
        self._error: ClientError | None = None

    def publish(self, update: Update) -> None:
        for reader in self._readers:
            if len(reader.backlog) >= MAX_BACKLOG:
                reader.backlog = deque([Update("snapshot")])
            reader.backlog.append(update)
            reader.woken.set()

    def end(self, error: ClientError | None) -> None:
        """Readers finish their backlog, and then stop, or raise the error."""
        self._ended, self._error = True, error
        for reader in self._readers:
            reader.woken.set()

    async def read(self) -> AsyncIterator[Update]:
        reader = _Reader()
        self._readers.add(reader)
        while reader.backlog or not self._ended:
            if reader.backlog:
                yield reader.backlog.popleft()
            else:
                reader.woken.clear()
                await reader.woken.wait()
        if self._error:
            raise self._error
