"""Taking a socket over from uvicorn, by way of its internals.

uvicorn does the handshake and runs the route. The route then takes the TCP connection from it.
"""

from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request

from cosweep.live.fanout.connection import Transport
from cosweep.runtime.services import Services
from cosweep.web.session import Session
from cosweep.web.transports.direct import DirectTransport

HANDOVER = "cosweep.handover"

# With no context, a socket keeps no compressor, and one deflated frame serves every socket.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True
)


class Handshake(WebSocketsSansIOProtocol):
    """uvicorn's WebSocket protocol, which offers the route `HANDOVER` among its extensions."""

    def handle_connect(self, event: Request) -> None:
        offer = " ".join(event.headers.get_all("Sec-WebSocket-Extensions"))
        # Shared frames are deflated with the full window, so a client that asks for less gets none.
        self.conn.available_extensions = [] if "server_max_window_bits" in offer else [_DEFLATE]
        super().handle_connect(event)
        if self.response.status_code == 101:
            cast(Any, self.scope)["extensions"][HANDOVER] = self._hand_over

    def _hand_over(
        self, begin: Callable[[Transport], Session], services: Services, address: str
    ) -> bool:
        """False if the client has left already; the plain transport then sees to the rest."""
        if self.disconnected or self.transport.is_closing():
            return False
        self.stop_keepalive()
        # uvicorn closes the transport when the route returns, unless it finds a close under way.
        self.close_timer = self.loop.call_later(0, int)
        self.close_timer.cancel()
        if self.read_paused:
            self.transport.resume_reading()
        self.connections.remove(self)
        connections = cast(set[DirectTransport], self.connections)
        DirectTransport(
            self.transport, begin, services, address, bool(self.conn.extensions), connections
        )
        cast(Any, self.scope)["extensions"].clear()  # so that all this is freed without a cycle
        return True
