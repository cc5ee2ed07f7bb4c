"""Matching one connection's commands to the messages that settle them."""

import asyncio
import itertools
from collections.abc import Callable
from typing import Generic

from msgspec import UNSET

from cosweep.client.connection import BaseConnection, Message
from cosweep.client.errors import OutcomeUnknown, Refused
from cosweep.protocol import Advice, Command, Error, Hint
from cosweep.protocol.world import WorldCommand

Answer = asyncio.Future[Advice | None]


class PendingCommands(Generic[Message]):
    """An ack settles a command, except a hint, which waits for its advice."""

    def __init__(self, connection: BaseConnection[Message]) -> None:
        self.connection = connection
        self._ids = itertools.count(1)
        self._unacked: dict[int, Answer] = {}  # in rising order
        self._unadvised: dict[int, Answer] = {}

    async def ask(self, with_id: Callable[[int], Command | WorldCommand]) -> Advice | None:
        command = with_id(next(self._ids))
        waiting = self._unadvised if isinstance(command, Hint) else self._unacked
        answer: Answer = asyncio.get_running_loop().create_future()
        waiting[command.id] = answer
        try:
            await self.connection.send(command)
            return await answer
        finally:
            waiting.pop(command.id, None)

    def on_message(self, message: Message) -> None:
        if isinstance(message, Error) and message.id is not None:
            answer = self._unacked.get(message.id) or self._unadvised.get(message.id)
            _settle(answer, Refused(message.code, message.message))
        elif isinstance(message, Advice):
            _settle(self._unadvised.get(message.id), message)
        if message.ack is not UNSET:
            while self._unacked and (oldest := next(iter(self._unacked))) <= message.ack:
                _settle(self._unacked.pop(oldest), None)

    def abandon(self) -> None:
        message = "The connection closed before the server answered. Check the board."
        for answer in (*self._unacked.values(), *self._unadvised.values()):
            _settle(answer, OutcomeUnknown(message))


def _settle(answer: Answer | None, outcome: Advice | Exception | None) -> None:
    if answer is None or answer.done():
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
