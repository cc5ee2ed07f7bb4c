"""uvicorn, set up with this folder's protocols."""

import asyncio
import logging
import math
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from cosweep.runtime.pools import Pool
from cosweep.web.config import Config
from cosweep.web.transports.bounded_http import BoundedHttp
from cosweep.web.transports.handover import Handshake

BACKLOG = 4096
GRACE_SECONDS = 2  # longer than `bounded_http.SHUTDOWN_SECONDS`


def uvicorn_config(app: Any, config: Config, **options: Any) -> uvicorn.Config:
    limits = config.limits
    pool = Pool(limits.connections, limits.address_http_connections, "HTTP connections open")
    http: Any = partial(BoundedHttp, config, pool)
    return uvicorn.Config(
        app,
        http=http,
        ws="websockets-sansio" if config.plain_asgi else Handshake,
        ws_max_size=limits.message_bytes,
        ws_ping_interval=limits.keepalive_seconds,
        ws_ping_timeout=2 * limits.keepalive_seconds,
        ws_per_message_deflate=False,
        lifespan="on",
        backlog=BACKLOG,
        proxy_headers=False,  # uvicorn would believe an address that the client made up
        server_header=False,
        access_log=False,  # a game's address is enough to watch it
        timeout_keep_alive=math.ceil(limits.idle_seconds),
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_worker_healthcheck=30,
        **options,
    )


class Supervisor(Multiprocess):
    """Runs the workers, and replaces one that dies."""

    def keep_subprocess_alive(self) -> None:
        # With our copy of a worker's pipe open, its death in mid-ping would go unseen for long.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def is_worth_logging(record: logging.LogRecord) -> bool:
    """uvicorn logs as a crash each request that a shutdown cancels, and a client's bad UTF-8."""
    if record.exc_info and record.exc_info[0] is asyncio.CancelledError:
        return False
    return not str(record.msg).startswith("Invalid UTF-8")
