"""The OpenAPI document, made from the application's routes and the protocol's structs."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep import protocol
from cosweep.game.presets import Difficulty, Logic
from cosweep.protocol import coaching, daily, http, records, world
from cosweep.runtime import costs
from cosweep.web import proxy
from cosweep.web.replies import sized_reply
from cosweep.web.state import app_state, spend

Count = Annotated[int, Meta(ge=0)]
_TEAM = {"team": Annotated[int, Meta(ge=1, description="Whose board, in a race.")]}


class Round(records.Record, kw_only=True):
    """A finished round, with every move."""

    moves: list[records.Move]


@dataclass(frozen=True)
class Operation:
    """What a route takes and gives. A type stands for JSON, and a string is a media type."""

    name: str
    summary: str
    reply: Any
    query: Mapping[str, Any] = field(default_factory=dict)
    body: Any = None
    status: int = 200


OPERATIONS = {
    "POST /api/games": Operation(
        "createGame", "Make a game.", http.Created, body=protocol.Settings, status=201
    ),
    "GET /api/games": Operation(
        "listGames", "A page of the public games.", http.Lobby, {"after": str}
    ),
    "GET /api/games/{game}": Operation(
        "getGame", "The snapshot that a watcher would get.", protocol.Snapshot, _TEAM
    ),
    "GET /api/games/{game}/rounds": Operation(
        "listRounds", "The finished rounds that are kept, newest first.", records.Rounds
    ),
    "GET /api/games/{game}/rounds/{round}": Operation(
        "getRound", "A finished round.", Round, _TEAM
    ),
    "GET /api/games/{game}/rounds/{round}/board.{form}": Operation(
        "getBoardFile", "A finished round's mines, as a board file.", "*/*"
    ),
    "GET /api/games/{game}/rounds/{round}/review": Operation(
        "getReview", "A grade for each dig of a finished round.", coaching.Review, _TEAM
    ),
    "GET /api/games/{game}/rounds/{round}/review/{move}": Operation(
        "getOdds", "Each cell's chance of a mine, just before a move.", coaching.Odds, _TEAM
    ),
    "GET /api/games/{game}/daily": Operation(
        "listDailyWins", "The daily boards that this game has cleared.", daily.DailyWins
    ),
    "GET /api/daily/{date}/{difficulty}": Operation(
        "getDailyTable", "A day's table.", http.DailyTable, {"crew": Literal["solo", "team"]}
    ),
    "GET /api/puzzle": Operation(
        "getPuzzle",
        "A small board with a safe cell to find.",
        coaching.Puzzle,
        {"logic": Logic, "seed": Count},
    ),
    "GET /api/world": Operation("getWorld", "The world, and those before it.", world.WorldReport),
    "POST /api/boards": Operation(
        "readBoardFile", "Read a board file.", http.BoardFile, body="application/octet-stream"
    ),
    "GET /api/openapi.json": Operation("getOpenApi", "This document.", dict[str, Any]),
    "GET /healthz": Operation("getHealth", "Whether the process is alive.", dict[str, str]),
    "GET /readyz": Operation("getReadiness", "Whether the store answers.", dict[str, str]),
    "GET /metrics": Operation("getMetrics", "Prometheus's metrics.", "text/plain"),
}

PATH_PARAMETERS = {
    "game": str,
    "round": Count,
    "move": Count,
    "form": Literal["txt", "mbf"],
    "date": Annotated[str, Meta(description="YYYY-MM-DD, or `today`.")],
    "difficulty": Difficulty,
}

SOCKET_MESSAGES = {
    "ClientMessage": protocol.Hello | protocol.Command | protocol.Signal,
    "ServerMessage": protocol.ServerMessage,
    "WorldClientMessage": protocol.Hello | world.WorldCommand | world.WorldSignal,
    "WorldServerMessage": world.WorldMessage,
}

_ABOUT = (
    "Cooperative Minesweeper. Play goes over WebSockets, as JSON: `/ws/{game}` takes a "
    "`ClientMessage` and sends `ServerMessage`s, and `/ws/world` has `WorldClientMessage` and "
    "`WorldServerMessage`. Later releases add fields and types of message, so ignore unknown ones."
)


@functools.cache
def describe(routes: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    """The document for those of these methods and paths that are public."""
    public = {route: found for route in routes if (found := OPERATIONS.get(" ".join(route)))}
    kinds = [http.Failure, *PATH_PARAMETERS.values(), *SOCKET_MESSAGES.values()]
    for operation in public.values():
        kinds += [operation.reply, operation.body, *operation.query.values()]
    kinds = [kind for kind in kinds if not isinstance(kind, str)]
    found_schemas, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, found_schemas, strict=True))

    def content(kind: Any) -> dict[str, Any]:
        media = (
            {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": schemas[kind]}}
        )
        return {"content": media}

    paths: dict[str, dict[str, Any]] = {}
    for (method, path), operation in public.items():
        parameters = [
            {"name": name, "in": "path", "required": True, "schema": schemas[kind]}
            for name, kind in PATH_PARAMETERS.items()
            if f"{{{name}}}" in path
        ] + [
            {"name": name, "in": "query", "schema": schemas[kind]}
            for name, kind in operation.query.items()
        ]
        paths.setdefault(path, {})[method.lower()] = {
            "operationId": operation.name,
            "summary": operation.summary,
            "parameters": parameters,
            **({"requestBody": content(operation.body)} if operation.body else {}),
            "responses": {
                str(operation.status): {"description": "Done.", **content(operation.reply)},
                "default": {"description": "Refused.", **content(http.Failure)},
            },
        }
    sockets = {name: schemas[kind] for name, kind in SOCKET_MESSAGES.items()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Cosweep", "version": version("cosweep"), "description": _ABOUT},
        "paths": paths,
        "components": {"schemas": components | sockets},
    }


def methods_and_paths(routes: Iterable[object]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (method, route.path)
        for route in routes
        if isinstance(route, Route)
        for method in sorted((route.methods or set()) - {"HEAD"})
    )


async def show_openapi(request: Request) -> Response:
    site = proxy.site_url(request, app_state(request).config)
    document = describe(methods_and_paths(request.app.routes)) | {"servers": [{"url": site}]}
    body = protocol.encode(document)
    await spend(request, costs.PAGE + len(body) * costs.SENT_BYTE)
    return sized_reply(request, body)


ROUTES = [Route("/api/openapi.json", show_openapi)]
