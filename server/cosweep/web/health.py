"""Routes for whoever runs the server."""

import asyncio
import time
from hmac import compare_digest

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.runtime import costs, metrics
from cosweep.store.errors import Unavailable
from cosweep.web.replies import failure, reply
from cosweep.web.state import app_state, spend

READY_SECONDS = 2
LAG_PROBE_SECONDS = 0.25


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
    text = await asyncio.to_thread(generate_latest, shared.metrics)
    return Response(text, media_type=CONTENT_TYPE_LATEST)


def _bears(request: Request, token: str) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    matches = compare_digest(given.strip().encode("latin-1"), token.encode())
    return scheme.lower() == "bearer" and matches


async def watch_event_loop() -> None:
    while True:
        due = time.monotonic() + LAG_PROBE_SECONDS
        await asyncio.sleep(LAG_PROBE_SECONDS)
        metrics.LOOP_LAG_SECONDS.observe(max(0, time.monotonic() - due))


ROUTES = [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", show_metrics)]
