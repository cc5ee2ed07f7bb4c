"""Routes for whoever runs the server."""

import asyncio
import os
import time
from hmac import compare_digest
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.runtime import costs, metrics
from cosweep.store.errors import Unavailable
from cosweep.web.replies import failure, reply
from cosweep.web.state import app_state, spend

READY_SECONDS = 2
LAG_PROBE_SECONDS = 0.25
# Where several workers keep their counts, so that any of them can add them up.
SHARED_COUNTS = "PROMETHEUS_MULTIPROC_DIR"


async def alive(_: Request) -> Response:
    return reply({"status": "alive"})


async def ready(request: Request) -> Response:
    store = app_state(request).store
    try:
        async with asyncio.timeout(READY_SECONDS):
            await store.ping()
    except TimeoutError:
        raise Unavailable("The store is silent.") from None
    return reply({"status": "ready", "store": store.kind})


async def show_metrics(request: Request) -> Response:
    shared = app_state(request)
    if (token := shared.config.metrics_token) and not _bears(request, token):
        response = failure("forbidden", "Send the metrics token as Authorization: Bearer.", 401)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    await spend(request, costs.METRICS)
    return Response(await asyncio.to_thread(_collect), media_type=CONTENT_TYPE_LATEST)


def _bears(request: Request, token: str) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    matches = compare_digest(given.strip().encode("latin-1"), token.encode())
    return scheme.lower() == "bearer" and matches


def _collect() -> bytes:
    registry = REGISTRY
    if folder := os.environ.get(SHARED_COUNTS):
        _forget_dead_workers(Path(folder))
        registry = CollectorRegistry()
        MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(folder: Path) -> None:
    """Their counters still count, but their games and sockets are gone."""
    for path in folder.glob("gauge_live*.db"):
        try:
            os.kill(int(path.stem.rpartition("_")[2]), 0)
        except OSError:
            path.unlink(missing_ok=True)


async def watch_event_loop() -> None:
    while True:
        due = time.monotonic() + LAG_PROBE_SECONDS
        await asyncio.sleep(LAG_PROBE_SECONDS)
        metrics.LOOP_LAG_SECONDS.observe(max(0, time.monotonic() - due))


ROUTES = [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", show_metrics)]
