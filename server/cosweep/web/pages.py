"""The pages' routes, and the way back from a link that a mail or chat program has altered."""

import html
import json
import re
from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from cosweep.core.board import MAX_LIVES
from cosweep.core.errors import Refusal
from cosweep.core.geometry import MAX_SIDE
from cosweep.formats import mbf
from cosweep.game.daily import DAYS_KEPT
from cosweep.game.presets import PRESETS
from cosweep.live.daily import SHOWN_RESULTS
from cosweep.protocol import settings
from cosweep.replay import review
from cosweep.runtime import clock, costs, ids
from cosweep.solver import limits
from cosweep.web import assets, languages, previews, proxy, replies
from cosweep.web.state import app_state, spend

# What static/js/shared/rules.js reads.
RULES = {
    "presets": {name: preset._asdict() for name, preset in PRESETS.items()},
    "max_side": MAX_SIDE,
    "max_lives": MAX_LIVES,
    "max_stun": settings.MAX_STUN,
    "max_teams": settings.MAX_TEAMS,
    "max_title": settings.MAX_TITLE,
    "vote_seconds": (settings.MIN_VOTE_SECONDS, settings.MAX_VOTE_SECONDS),
    "daily_days": DAYS_KEPT,
    "daily_places": SHOWN_RESULTS,
    "max_mbf_side": mbf.MAX_SIDE,
    "no_guess_limits": limits.DENSITY_LIMITS,
    "max_review_cells": review.MAX_CELLS,
    "max_logic_cells": limits.MAX_GRADED_CELLS,
    "test_languages": list(languages.TEST_LANGUAGES),
}

_LINK = re.compile(
    rf"(?P<game>{ids.GAME_ID.pattern})(?![A-Za-z0-9])(?P<round>/rounds/[0-9]+)?"
    r"(?:(?:\*|.*?#)(?P<key>[A-Za-z0-9]+))?"
)
_BLANK = re.compile(r"\{\{(\w+)\}\}")


async def _page(
    request: Request, name: str, preview: previews.Preview = previews.SITE, status: int = 200
) -> Response:
    await spend(request, costs.PAGE)
    config = app_state(request).config
    texts = {"root": config.root_path, "site": proxy.site_url(request, config), **preview._asdict()}
    blanks = {key: html.escape(text) for key, text in texts.items()}
    current = await assets.current_assets()
    present = {"now": clock.now(), "version": current.version, "languages": current.languages}
    blanks["rules"] = json.dumps(RULES | present)
    markup = _BLANK.sub(lambda blank: blanks[blank[1]], current.page(name))
    return HTMLResponse(markup, status, current.page_headers(name))


async def home_page(request: Request) -> Response:
    return await _page(request, "index.html")


async def daily_page(request: Request) -> Response:
    return await _page(request, "daily.html", previews.DAILY)


async def world_page(request: Request) -> Response:
    if not app_state(request).config.limits.world_side:
        raise HTTPException(404)
    overlay = "overlay" in request.query_params
    return await _page(request, "world_overlay.html" if overlay else "world.html", previews.WORLD)


async def learn_page(request: Request) -> Response:
    return await _page(request, "learn.html", previews.LEARN)


async def manifest(_: Request) -> Response:
    """At the site's root, so that its relative addresses hold under any sub-path."""
    content = (await assets.current_assets()).sources["manifest.webmanifest"]
    return Response(content, 200, assets.HEADERS, "application/manifest+json")


async def game_page(request: Request) -> Response:
    """The game or a replay. Whether a well-formed id names a game, the page itself finds out."""
    asked = request.path_params["rest"]
    link = _LINK.match(unquote(asked))
    if link is None:
        raise HTTPException(404)
    meant = link["game"] + (link["round"] or "")
    if asked.removesuffix("/") == meant:
        preview = await previews.game_preview(request, link["game"])
        live = "overlay.html" if "overlay" in request.query_params else "game.html"
        return await _page(request, "replay.html" if link["round"] else live, preview)
    query = request.scope["query_string"].decode("latin-1")
    ending = (f"?{query}" if query else "") + (f"#{link['key']}" if link["key"] else "")
    address = f"{app_state(request).config.root_path}/g/{meant}{ending}"
    return RedirectResponse(address, 302, assets.HEADERS | {"Cache-Control": "no-store"})


async def not_found(request: Request, error: Exception) -> Response:
    """A page for a person, and JSON for a program."""
    path = request.scope["path"].removeprefix(app_state(request).config.root_path)
    wants_page = "text/html" in request.headers.get("accept", "") or path.startswith("/g/")
    if wants_page and not path.startswith("/api/"):
        if "overlay" in request.query_params:  # a stream is no place for an error
            return HTMLResponse("<!doctype html><title>No such game</title>", 404, assets.HEADERS)
        try:
            return await _page(request, "missing.html", status=404)
        except Refusal as refusal:
            error = refusal
    return await replies.explain(request, error)


ROUTES = [
    Route("/", home_page),
    Route("/daily", daily_page),
    Route("/daily/", daily_page),
    Route("/world", world_page),
    Route("/world/", world_page),
    Route("/learn", learn_page),
    Route("/learn/", learn_page),
    Route("/manifest.webmanifest", manifest),
    Route("/g/{rest:path}", game_page),
    *assets.ROUTES,
]
