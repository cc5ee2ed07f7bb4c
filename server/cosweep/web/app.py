"""The ASGI application."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware

from cosweep.store import Store
from cosweep.web import (
    daily,
    games,
    health,
    openapi,
    pages,
    puzzles,
    replies,
    rounds,
    sockets,
    world,
)
from cosweep.web.admission import AdmissionMiddleware
from cosweep.web.config import Config
from cosweep.web.state import AppState


def create_app(
    config: Config, open_store: Callable[[Config], Awaitable[Store]] = Config.open_store
) -> Starlette:
    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, AppState]]:
        shared = AppState(config, await open_store(config))
        probe = asyncio.create_task(health.watch_event_loop())
        try:
            yield {"cosweep": shared}
        finally:
            probe.cancel()
            shared.registry.close()
            await shared.store.close()

    app = Starlette(
        routes=[
            *world.ROUTES,  # before the sockets of games, whose path would match
            *sockets.ROUTES,
            *games.ROUTES,
            *rounds.ROUTES,
            *puzzles.ROUTES,
            *daily.ROUTES,
            *health.ROUTES,
            *openapi.ROUTES,
            *pages.ROUTES,
        ],
        middleware=[
            Middleware(CORSMiddleware, allow_origins=config.origins, allow_methods=["GET", "POST"]),
            Middleware(AdmissionMiddleware),
            Middleware(GZipMiddleware, compresslevel=1),
        ],
        exception_handlers={**replies.HANDLERS, 404: pages.not_found},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # a redirect would have to guess the proxy's scheme
    return app
