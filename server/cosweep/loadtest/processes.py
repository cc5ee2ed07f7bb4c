"""The processes that a load test starts: its workers, and perhaps a server."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from cosweep.loadtest.ipc import Failed, Reply, Request
from cosweep.loadtest.plan import LoadError

START_SECONDS = 60
_SERVER_SETTINGS = ("REDIS_URL", "PORT", "WEB_CONCURRENCY", "COSWEEP_")
_decode_reply = msgspec.json.Decoder[Reply](Reply).decode


class Worker:
    """The pipes to one worker process."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process

    def send(self, request: Request) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # `receive` reports a process that has gone
            self._process.stdin.write(msgspec.json.encode(request) + b"\n")
            self._process.stdin.flush()

    def receive(self) -> Reply:
        assert self._process.stdout
        if not (line := self._process.stdout.readline()).endswith(b"\n"):
            raise LoadError(f"A generator process ended with status {self._process.wait()}.")
        if isinstance(reply := _decode_reply(line), Failed):
            raise LoadError(reply.reason)
        return reply


@contextlib.contextmanager
def worker() -> Iterator[Worker]:
    pipe = subprocess.PIPE
    with _child("cosweep.loadtest.worker", stdin=pipe, stdout=pipe) as process:
        yield Worker(process)


@contextlib.contextmanager
def own_server(redis_url: str | None, world_side: int = 0) -> Iterator[str]:
    """A server on loopback, without rate limits, that leaves no file behind. Yields its URL."""
    env = {name: text for name, text in os.environ.items() if not name.startswith(_SERVER_SETTINGS)}
    with tempfile.TemporaryDirectory(prefix="cosweep-loadtest-") as folder:
        port, log_path = _free_port(), Path(folder, "server.log")
        options = ["--host", "127.0.0.1", "--port", str(port), "--no-rate-limits"]
        env["COSWEEP_WORLD_SIDE"] = str(world_side)
        if redis_url:
            env["REDIS_URL"] = redis_url  # not an argument, where others could read its password
            if not world_side:  # the world of a Redis may be one that people dig
                env["COSWEEP_EXPIRY_DAYS"] = "1"  # nobody will come back to these games
        else:
            env["COSWEEP_WORLD_PAUSE_SECONDS"] = "0.1"
            options += ["--data", folder]
        with log_path.open("wb") as log:
            streams = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log}
            with _child(
                "cosweep.loadtest.child_server", "serve", *options, env=env, **streams
            ) as server:
                _wait_for_answer(port, server, log_path)
                yield f"http://127.0.0.1:{port}"


@contextlib.contextmanager
def _child(module: str, *arguments: str, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    # In a session of its own, Ctrl-C does not reach it: we end it, and it prints no traceback.
    # -P keeps files in the current folder from standing in for modules.
    command = [sys.executable, "-P", "-m", module, *arguments]
    process = subprocess.Popen(command, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.kill()
        with contextlib.suppress(OSError):  # a request may be left in the pipe's buffer
            process.__exit__(None, None, None)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _wait_for_answer(port: int, server: subprocess.Popen[bytes], log_path: Path) -> None:
    """An open port is not enough: the server binds it before it tries its store."""
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 1) as ask:
            ask.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            if ask.recv(1):
                return
        if time.monotonic() > deadline:
            raise LoadError(f"The server did not start within {START_SECONDS} s.")
        time.sleep(0.02)
    lines = log_path.read_text(errors="replace").strip().splitlines()
    reason = lines[-1].removeprefix("cosweep: ") if lines else ""
    raise LoadError(f"The server did not start. {reason}".strip())
