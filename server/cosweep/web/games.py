"""Routes that make, list and show games, and the two that help a page to set one up."""

import asyncio
from functools import partial

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.core.sentences import wording
from cosweep.formats import MAX_FILE_BYTES, write_grid
from cosweep.live.settings import check_settings
from cosweep.protocol import BadMessage, Created, encode
from cosweep.protocol.http import BoardFile, Wording
from cosweep.runtime import costs
from cosweep.runtime.board_files import read_board_for
from cosweep.web import proxy
from cosweep.web.bodies import read_body, read_json
from cosweep.web.lobby import read_lobby
from cosweep.web.replies import reply, sized_reply
from cosweep.web.state import address_of, app_state, costing, room_of, spend

MAX_QR_BYTES = 256


async def create_game(request: Request) -> Response:
    shared, address = app_state(request), address_of(request)
    shared.quotas.games.take(address)
    async with read_json(request, shared.config.limits.message_bytes) as asked:
        read = partial(read_board_for, shared.registry.services, address)
        settings = await check_settings(asked, read)
    game = await shared.registry.create(settings, address)
    url = f"{proxy.site_url(request, shared.config)}/g/{game.id}"
    created = Created(
        id=game.id,
        host_key=game.host_key,
        play_key=game.play_key,
        host_url=f"{url}#{game.host_key}",
        play_url=f"{url}#{game.play_key}",
        watch_url=url,
    )
    return reply(created, 201)


@costing(costs.LISTING_PAGE)
async def list_games(request: Request) -> Response:
    after = request.query_params.get("after", "0")
    pay_for_page = partial(spend, request, costs.LISTING_PAGE)
    return reply(await read_lobby(app_state(request).store, after, pay_for_page))


async def games(request: Request) -> Response:
    return await (create_game if request.method == "POST" else list_games)(request)


@costing(lambda request: app_state(request).registry.snapshot_cost(request.path_params["game"]))
async def show_game(request: Request) -> Response:
    room = await room_of(request)
    return sized_reply(
        request, room.broadcaster.snapshot(room.state.mode.feed_for(asked=asked_team(request)))
    )


def asked_team(request: Request) -> int | None:
    """The `?team=` of a race's routes."""
    team = request.query_params.get("team")
    if team is not None and not (team.isascii() and team.isdecimal() and len(team) < 4):
        raise BadMessage("team must be a team's number, counted from 1.")
    return None if team is None else int(team)


async def read_board_file(request: Request) -> Response:
    """Pages send files here as they are, so that there is one reader of board files."""
    limit = min(MAX_FILE_BYTES, app_state(request).config.limits.message_bytes * 4)
    async with read_body(request, limit) as body:
        board = await read_board_for(
            app_state(request).registry.services, address_of(request), body
        )
    field = board.minefield
    rows, cols = field.size.rows, field.size.cols
    await spend(request, field.size.cells * costs.SENT_BYTE)
    warnings = [str(warning) for warning in board.warnings]
    wordings = [Wording(**wording(warning)) for warning in board.warnings]
    read = BoardFile(write_grid(field), rows, cols, field.mines, board.title, warnings, wordings)
    return sized_reply(request, encode(read))


async def draw_qr_code(request: Request) -> Response:
    """A POST, since an invite holds a key and proxies log addresses."""
    async with read_json(request, 8 * MAX_QR_BYTES) as body:
        match body:
            case {"text": str(text)} if len(text.encode()) <= MAX_QR_BYTES:
                await spend(request, len(text.encode()) * costs.QR_BYTE + costs.QR_CODE)
                code = await asyncio.to_thread(segno.make_qr, text, error="m")
                return reply({"rows": ["".join(map(str, row)) for row in code.matrix]})
    raise BadMessage(f'Send {{"text": "..."}} with {MAX_QR_BYTES} bytes of text at most.')


ROUTES = [
    Route("/api/games", games, methods=["GET", "POST"]),
    Route("/api/games/{game}", show_game),
    Route("/api/boards", read_board_file, methods=["POST"]),
    Route("/api/qr", draw_qr_code, methods=["POST"]),
]
