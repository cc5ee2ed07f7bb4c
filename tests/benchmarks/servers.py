"""The servers under test. Each is started afresh for a run, with its Redis, on one core."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from tests.benchmarks.load.protocols import ColyseusGame, CosweepGame, SocketIoGame, StarletteGame
from tests.support.nginx import Nginx, upstreams
from tests.support.processes import Process, Redis
from tests.support.released import LAST_RELEASE, unpack_release

PEERS = Path(__file__).parent / "peers"


@dataclass(frozen=True)
class Server:
    title: str
    game: type
    command: list[str]  # with {port}, {redis} and {output} to fill in
    release: str | None = None  # the commit to run, in place of this checkout
    behind_nginx: int = 0  # this many processes, with the block of docs/deploying.md
    routed: bool = True  # False takes out the line that picks a process by the game

    @property
    def uses_redis(self):
        return "{redis}" in self.command

    @property
    def uses_node(self):
        return self.command[0] == "node"


def _node(script, *options):
    return ["node", str(PEERS / script), "{port}", *options]


_SERVE = ["serve", "--port", "{port}", "--redis-url", "{redis}"]
_TRACED = [sys.executable, str(Path(__file__).with_name("traced.py")), "{output}", *_SERVE]
_COSWEEP = Server(
    "Cosweep", CosweepGame, [sys.executable, "-m", "cosweep", *_SERVE, "--no-rate-limits"]
)
_STARLETTE = [sys.executable, str(PEERS / "plain_starlette.py"), "{port}", "{redis}"]
SERVERS = {
    "cosweep": _COSWEEP,
    "released": replace(_COSWEEP, title="the last release", release=LAST_RELEASE),
    "starlette": Server("plain Starlette", StarletteGame, _STARLETTE),
    "socketio": Server("Socket.IO", SocketIoGame, _node("socketio.js")),
    "socketio-batched": Server("batched Socket.IO", SocketIoGame, _node("socketio.js", "batched")),
    "socketio-storing": Server(
        "storing Socket.IO", SocketIoGame, _node("socketio.js", "batched", "{redis}")
    ),
    "colyseus": Server("default Colyseus", ColyseusGame, _node("colyseus.js")),
    "colyseus-1ms": Server("Colyseus at 1 ms", ColyseusGame, _node("colyseus.js", "1")),
}
TRACED = {
    "traced": Server("limits off", CosweepGame, [*_TRACED, "--no-rate-limits"]),
    "traced-limits": Server("limits on", CosweepGame, _TRACED),
}
TRACED |= {
    f"released-{name}": replace(each, title=f"the last release, {each.title}", release=LAST_RELEASE)
    for name, each in TRACED.items()
}
_LIMITED = Server("Cosweep, limits on", CosweepGame, [sys.executable, "-m", "cosweep", *_SERVE])
SCALED = {
    "one": replace(_COSWEEP, title="one process", behind_nginx=1),
    "four": replace(_COSWEEP, title="four, routed by game", behind_nginx=4),
    "four-in-turn": replace(_COSWEEP, title="four, taking turns", behind_nginx=4, routed=False),
}
EVERY_SERVER = SERVERS | TRACED | SCALED | {"limits": _LIMITED}


class _ServerProcess(Process):
    def __init__(self, folder, server, redis_url):
        super().__init__(folder)
        self.env["NODE_ENV"] = "production"
        if server.release:
            self.env |= unpack_release(self.folder / "release", server.release)
        self.output = self.folder / "output.json"
        filled = {"{port}": str(self.port), "{redis}": redis_url, "{output}": str(self.output)}
        self._command = [filled.get(word, word) for word in server.command]

    def command(self):
        return self._command

    def ready(self):
        # Cosweep binds its port before it has loaded. Once up, all answer a bad request.
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as s:
            s.settimeout(1)
            s.sendall(b"?\r\n\r\n")
            return bool(s.recv(1))
        return False


@dataclass(frozen=True)
class Running:
    server: Server
    port: int
    pids: list[int]
    redis_pid: int | None
    output: Path

    @property
    def pid(self):
        return self.pids[0]

    def new_game(self, side, **settings):
        return self.server.game(self.port, side, **settings)

    def cpu_seconds(self):
        """Of the server, and of its Redis."""
        redis = _cpu_seconds(self.redis_pid) if self.redis_pid else 0
        return sum(map(_cpu_seconds, self.pids)), redis

    def resident_bytes(self):
        """Of both together."""
        statms = (Path(f"/proc/{pid}/statm") for pid in (*self.pids, self.redis_pid) if pid)
        return sum(int(s.read_text().split()[1]) for s in statms) * os.sysconf("SC_PAGE_SIZE")


@contextlib.contextmanager
def running(server, core):
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="cosweep-benchmark-"))
        redis = None
        with pinned(core):  # children inherit it, and so do all their threads
            if server.uses_redis:
                durable = ("--appendonly", "yes", "--appendfsync", "everysec")
                redis = stack.enter_context(Redis(folder, *durable))
            processes = [
                stack.enter_context(_ServerProcess(folder, server, redis and redis.url))
                for _ in range(server.behind_nginx or 1)
            ]
        front = process = processes[0]
        if server.behind_nginx:
            changes = upstreams([each.port for each in processes])
            changes |= {} if server.routed else {"hash $game consistent;": ""}
            front = stack.enter_context(Nginx(folder, "Scaling out", changes, tls=False))
        pids = [each.process.pid for each in processes]
        try:
            yield Running(server, front.port, pids, redis and redis.process.pid, process.output)
        except OSError as error:
            raise ConnectionError(f"{error}\n{process.log[-2000:]}".strip()) from error


@contextlib.contextmanager
def pinned(core):
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def install_node_peers():
    installed = PEERS / "node_modules" / ".package-lock.json"
    wanted = PEERS / "package-lock.json"
    if not shutil.which("npm"):
        sys.exit("The Node peers need Node.js and npm. Or leave them out with --servers.")
    stale = not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime
    if stale and subprocess.run(["npm", "ci"], cwd=PEERS, stdout=sys.stderr).returncode:
        sys.exit(f"npm ci failed in {PEERS}.")


def _cpu_seconds(pid):
    # Linux's id for another process's CPU clock. /proc counts only in steps of 10 ms.
    return time.clock_gettime(~pid << 3 | 2)
