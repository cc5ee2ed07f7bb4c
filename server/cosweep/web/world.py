"""The world's routes."""

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from cosweep.core.errors import NotFound
from cosweep.live.world.kind import WORLD
from cosweep.live.world.room import named
from cosweep.protocol.world import WorldReport, WorldSummary
from cosweep.runtime import costs
from cosweep.store.log import WORLD_LOG
from cosweep.web.replies import failure, reply
from cosweep.web.sockets import serve_socket
from cosweep.web.state import address_of, app_state, costing
from cosweep.world.state import Summary


@costing(costs.LISTING_PAGE)
async def show_world(request: Request) -> Response:
    shared = app_state(request)
    if not shared.config.limits.world_side:
        raise NotFound(WORLD.not_found)
    room = await shared.registry.read(WORLD, WORLD_LOG, address_of(request))
    past = [_summary(world) for world in room.state.past]
    return reply(WorldReport(**asdict(room.describe()), past=past, glimpse=room.lookout.glimpse()))


async def world_socket(socket: WebSocket) -> None:
    if app_state(socket).config.limits.world_side:
        await serve_socket(socket, WORLD, WORLD_LOG, costs.REQUEST)
    else:
        await socket.send_denial_response(failure(NotFound.code, WORLD.not_found))


def _summary(world: Summary) -> WorldSummary:
    return WorldSummary(
        number=world.number,
        rows=world.side,
        cols=world.side,
        mines=world.mines,
        started_at=world.started_at,
        ended_at=world.ended_at,
        diggers=world.diggers,
        mistakes=world.mistakes,
        leaders=named(world.leaders),
    )


ROUTES = [Route("/api/world", show_world), WebSocketRoute("/ws/world", world_socket)]
