"""The pages, and the files that they load."""

import functools
import json
import string
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from cosweep.core.board import MAX_LIVES
from cosweep.core.geometry import MAX_SIDE
from cosweep.formats import mbf
from cosweep.game.presets import PRESETS
from cosweep.runtime import ids
from cosweep.solver import noguess
from cosweep.web.state import app_state

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the files inside the package; a checkout keeps them at its root.
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1] / "static"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'self'; form-action 'self'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a game's address is enough to watch it
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old modules with new
}
# What static/js/shared/rules.js reads.
RULES = {
    "presets": {name: preset._asdict() for name, preset in PRESETS.items()},
    "max_side": MAX_SIDE,
    "max_lives": MAX_LIVES,
    "max_mbf_side": mbf.MAX_SIDE,
    "no_guess_limits": noguess.DENSITY_LIMITS,
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(HEADERS)
        if path.endswith(".js"):  # some systems' tables of types have it wrong
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


@functools.cache
def _html(name: str, root_path: str) -> str:
    head = string.Template((STATIC / "head.html").read_text("utf-8"))
    filled = head.substitute(root=root_path, rules=json.dumps(RULES))
    return (STATIC / name).read_text("utf-8").replace("<!-- head.html -->", filled)


def _page(request: Request, name: str) -> Response:
    game = request.path_params.get("game")
    # Whether a well-formed id names a game, the page itself finds out and explains.
    status = 200 if game is None or ids.GAME_ID.fullmatch(game) else 404
    return HTMLResponse(_html(name, app_state(request).config.root_path), status, HEADERS)


async def home_page(request: Request) -> Response:
    return _page(request, "index.html")


async def game_page(request: Request) -> Response:
    return _page(request, "game.html")


async def replay_page(request: Request) -> Response:
    return _page(request, "replay.html")


ROUTES = [
    Route("/", home_page),
    Route("/g/{game}", game_page),
    Route("/g/{game}/", game_page),
    Route("/g/{game}/rounds/{round}", replay_page),
    Mount("/static", _Files(directory=STATIC)),
]
