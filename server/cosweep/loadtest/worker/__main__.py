"""A worker process: it reads requests on standard input and replies on standard output."""

import asyncio
import gc
import os
import sys
import traceback
from typing import NoReturn

import msgspec

from cosweep.client.errors import ClientError
from cosweep.loadtest.ipc import (
    Compare,
    Failed,
    Join,
    Joined,
    JoinWorld,
    Play,
    Reply,
    Request,
    Stop,
)
from cosweep.loadtest.worker.clients import ClientGroup
from cosweep.loadtest.worker.group import Group
from cosweep.loadtest.world.crowd import Crowd

_decode_request = msgspec.json.Decoder[Request](Request).decode


async def serve() -> None:
    async with asyncio.TaskGroup() as tasks:
        request = await _receive()
        assert isinstance(request, Join | JoinWorld)
        clients = (
            ClientGroup(request, tasks) if isinstance(request, Join) else Crowd(request, tasks)
        )
        try:
            await clients.join()
        except* ClientError as errors:
            _send(Failed(f"Not every client could join. {errors.exceptions[0]}"))
            _exit()
        gc.freeze()  # a full collection over thousands of sockets would show as latency
        _send(Joined())
        while True:
            match await _receive():
                case Play(seconds):
                    tasks.create_task(_play(clients, seconds))
                case Stop():
                    clients.stop()
                case Compare(finals):
                    _send(await clients.compare(finals))
                    _exit()


async def _play(clients: Group, seconds: float) -> None:
    try:
        _send(await clients.play(seconds, _send))
    except Exception:
        # A usual exit would wait for the thread that reads requests, and the load test for us.
        traceback.print_exc()
        os._exit(1)


async def _receive() -> Request:
    line = await asyncio.to_thread(sys.stdin.buffer.readline)
    if not line.endswith(b"\n"):
        _exit()
    return _decode_request(line)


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
