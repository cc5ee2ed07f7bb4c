"""A worker process: it reads requests on standard input and replies on standard output."""

import asyncio
import gc
import os
import sys
from typing import NoReturn, TypeVar

import msgspec

from cosweep.client.errors import ClientError
from cosweep.loadtest.ipc import Compare, Failed, Join, Joined, Play, Reply
from cosweep.loadtest.worker.clients import ClientGroup

Request = TypeVar("Request", Join, Play, Compare)


async def serve() -> None:
    async with asyncio.TaskGroup() as listeners:
        clients = ClientGroup(await _receive(Join), listeners)
        try:
            await clients.join()
        except* ClientError as errors:
            _send(Failed(f"Not every client could join. {errors.exceptions[0]}"))
            _exit()
        gc.freeze()  # a full collection over thousands of sockets would show as latency
        _send(Joined())
        await _receive(Play)
        _send(await clients.play(_send))
        _send(await clients.compare((await _receive(Compare)).finals))
        _exit()


async def _receive(kind: type[Request]) -> Request:
    line = await asyncio.to_thread(sys.stdin.buffer.readline)
    if not line.endswith(b"\n"):
        _exit()
    return msgspec.json.decode(line, type=kind)


def _send(reply: Reply) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        _exit()


def _exit() -> NoReturn:
    """The work is done, or the load test has gone. There is nothing to close but sockets."""
    os._exit(0)


if __name__ == "__main__":
    if sys.platform == "win32":
        asyncio.run(serve())
    else:
        import uvloop

        uvloop.run(serve())
