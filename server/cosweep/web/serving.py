"""Running the application on uvicorn, in one process or several."""

import asyncio
import contextlib
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from functools import partial
from typing import Any

import uvicorn
from starlette.applications import Starlette

from cosweep.open_files import allow_many_sockets
from cosweep.runtime.metrics import SHARED_COUNTS
from cosweep.runtime.solver_pool import end_with_parent
from cosweep.store import Store
from cosweep.store.errors import StoreError
from cosweep.web.app import create_app
from cosweep.web.config import Config
from cosweep.web.transports.uvicorn_setup import (
    BACKLOG,
    Supervisor,
    is_worth_logging,
    uvicorn_config,
)

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Bound here, so that a taken port is one clear line before anything else starts."""
    listener = _bind(host, port)
    # Connections inherit this. Without uvloop, a write after another would wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _bind(host: str, port: int) -> socket.socket:
    if host == "::":
        with contextlib.suppress(OSError):  # without IPv6, every address is every IPv4 one
            if socket.has_dualstack_ipv6():
                return socket.create_server(
                    (host, port), family=socket.AF_INET6, backlog=BACKLOG, dualstack_ipv6=True
                )
        host = "0.0.0.0"
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return socket.create_server(address[:2], family=family, backlog=BACKLOG)


def probe_store(config: Config) -> str:
    """Describes the store, or raises a `StoreError`."""

    async def probe() -> str:
        store = await config.open_store()
        await store.close()
        return store.description

    logging.disable()  # the workers repeat any warning
    try:
        return asyncio.run(probe())
    finally:
        logging.disable(logging.NOTSET)


def run(config: Config, listener: socket.socket, workers: int) -> None:
    allow_many_sockets()
    settings = uvicorn_config(
        partial(_start_worker, config),
        config,
        factory=True,
        workers=workers,
        log_config=_log_config(config.log_level),
    )
    # Having shut down, uvicorn raises the signal again.
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit(0))
    if workers == 1:
        server = uvicorn.Server(settings)
        server.run([listener])
        sys.exit(not server.started)
    with tempfile.TemporaryDirectory(prefix="cosweep-metrics-") as folder:
        os.environ[SHARED_COUNTS] = folder
        Supervisor(settings, sockets=[listener]).run()


def _start_worker(config: Config) -> Starlette:
    if multiprocessing.parent_process():
        end_with_parent()
    import scipy.ndimage  # noqa: F401  (else the first big cascade would hold up every game)

    app = create_app(config, _open_store_or_die)
    # A full collection stops every game, so spare it all that lives for good, and run it seldom.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    # While a thread computes, each of the event loop's callbacks waits this long for the GIL.
    sys.setswitchinterval(0.0005)
    return app


async def _open_store_or_die(config: Config) -> Store:
    """uvicorn replaces a worker that dies, but ends them all if one reports a failed start."""
    try:
        return await config.open_store()
    except StoreError as fault:
        log.error("This process cannot start: %s", fault)
        await asyncio.sleep(1)  # so that replacements do not spin
        os._exit(1)


def _log_config(level: str) -> dict[str, Any]:
    line = "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"format": line}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        # Never the libraries' debug level: it prints frames, and so keys.
        "loggers": {
            "cosweep": {"level": level.upper()},
            "uvicorn.error": {"level": "WARNING", "filters": [is_worth_logging]},
        },
    }
