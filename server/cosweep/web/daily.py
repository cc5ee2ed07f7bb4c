"""The routes for the daily tables, and for a game's daily wins."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.live.daily import read_day, read_table
from cosweep.live.features.dailies import Dailies
from cosweep.protocol import encode
from cosweep.protocol.daily import DailyWins
from cosweep.protocol.errors import BadMessage
from cosweep.runtime import costs
from cosweep.store.daily import CREWS
from cosweep.web.replies import reply, sized_reply
from cosweep.web.state import address_of, app_state, costing, room_of


@costing(costs.LISTING_PAGE)
async def show_table(request: Request) -> Response:
    day = read_day(request.path_params["date"], request.path_params["difficulty"])
    crew = request.query_params.get("crew", "solo")
    if crew not in CREWS:
        raise BadMessage("crew must be solo or team.")
    return sized_reply(request, encode(await read_table(app_state(request).store, day, crew)))


async def show_wins(request: Request) -> Response:
    room = await room_of(request)
    return reply(DailyWins(await room.feature(Dailies).describe(address_of(request))))


ROUTES = [
    Route("/api/daily/{date}/{difficulty}", show_table),
    Route("/api/games/{game}/daily", show_wins),
]
