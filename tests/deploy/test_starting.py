"""`cosweep serve` and the Procfile start, or say in one line why they cannot."""

import shlex
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest

from cosweep.store.opening import open_store
from cosweep.web import serving
from tests.support.needs import ROOT
from tests.support.peers import Visit
from tests.support.processes import Cosweep, clean_env, free_port
from tests.support.waiting import PATIENCE


def complaint(*options, **env):
    """The one line of a start that fails."""
    command = [sys.executable, "-m", "cosweep", "serve", "--port", "0", *map(str, options)]
    run = subprocess.run(
        command, env=clean_env(**env), capture_output=True, text=True, timeout=PATIENCE
    )
    assert (run.returncode != 0, run.stdout) == (True, "")
    (line,) = run.stderr.splitlines()
    return line


def test_an_unreachable_redis_is_named_without_its_password():
    port = free_port()
    line = complaint("--workers", 2, REDIS_URL=f"redis://:secret@127.0.0.1:{port}")
    assert line == f"cosweep: Cannot reach Redis at 127.0.0.1:{port}: connection refused."


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken" in complaint("--port", port, "--data", tmp_path)


async def test_a_locked_data_folder_is_named(tmp_path):
    store = await open_store(None, tmp_path, expiry_seconds=0)
    try:
        assert f"The data folder {tmp_path} is locked" in complaint("--data", tmp_path)
    finally:
        await store.close()


def test_workers_without_redis_are_refused(tmp_path):
    assert "--workers needs Redis" in complaint("--workers", 2, "--data", tmp_path)


class Honcho(Cosweep):
    """Runs the Procfile. Its `cosweep` notes the arguments, and then keeps to loopback."""

    def __init__(self, folder, **env):
        super().__init__(folder, env=env)
        self.env["PATH"] = f"{folder}:{self.env['PATH']}"
        (folder / "cosweep").write_text(
            f'#!/bin/sh\necho "arguments: $*"\n'
            f'exec {shlex.quote(sys.executable)} -m cosweep "$@" --host 127.0.0.1\n'
        )
        (folder / "cosweep").chmod(0o700)

    def command(self):
        place = ["--app-root", self.folder, "--procfile", ROOT / "Procfile"]
        return [sys.executable, "-m", "honcho", "start", *place, "--port", str(self.port)]

    def kill(self):
        # The server has a process group of its own, which only honcho knows.
        self.terminate()
        super().kill()


async def test_the_procfile_serves_games_from_redis_on_the_hosts_port(redis, tmp_path):
    with Honcho(tmp_path, REDIS_URL=redis.url) as honcho:
        async with Visit(honcho.url) as visit:
            host = await (await visit.create()).host()
            assert await host.reveal(0, 0) is None
            honcho.process.terminate()
            assert await host.closed() == (1012, None)
            honcho.process.wait(PATIENCE)
    assert f"arguments: serve --host :: --port {honcho.port}" in honcho.log
    assert f"Games are kept in Redis at 127.0.0.1:{redis.port}" in honcho.log
    assert "stopped (rc=0)" in honcho.log


def test_the_procfile_refuses_to_start_without_redis(tmp_path):
    honcho = Honcho(tmp_path)
    run = subprocess.run(
        honcho.command(), env=honcho.env, capture_output=True, text=True, timeout=PATIENCE
    )
    assert run.returncode != 0
    assert "REDIS_URL: is not set. Attach a Redis" in run.stdout
    assert "arguments" not in run.stdout


@pytest.mark.parametrize(
    ("has_ipv6", "binds", "host"),
    [(True, True, "::"), (False, True, "0.0.0.0"), (True, False, "0.0.0.0")],
)
def test_the_procfiles_host_means_ipv6_too_only_where_there_is_one(
    monkeypatch, has_ipv6, binds, host
):
    def create_server(address, family, backlog, dualstack_ipv6=False):
        if family == socket.AF_INET6 and not binds:
            raise OSError("IPv6 is switched off")
        return Mock(bound=(address[0], dualstack_ipv6))

    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: has_ipv6)
    monkeypatch.setattr(socket, "create_server", create_server)  # tests listen on loopback alone
    assert serving.listen("::", 8000).bound == (host, host == "::")


def test_a_connection_sends_small_messages_at_once_on_any_event_loop():
    with (
        serving.listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
