"""What a client does over plain HTTP: creating a game, and reading the daily tables."""

import datetime
import ssl
from typing import Literal, TypeVar
from urllib.parse import quote, urlencode

from cosweep.client.connection import encode
from cosweep.client.links import is_loopback, server_url
from cosweep.game.presets import Difficulty
from cosweep.protocol.http import Created, DailyTable

TIMEOUT_SECONDS = 30

Body = TypeVar("Body")


async def create(server: str, **settings: object) -> Created:
    """Create a game with settings such as `difficulty="expert"`, and return its links and keys."""
    return await _request(server, "/api/games", Created, encode(settings))


async def daily_table(
    server: str,
    difficulty: Difficulty = "beginner",
    *,
    date: datetime.date | str = "today",
    crew: Literal["solo", "team"] = "solo",
) -> DailyTable:
    """The best results on the daily board of a UTC date."""
    day = date if isinstance(date, str) else f"{date:%Y-%m-%d}"
    path = f"/api/daily/{quote(day, safe='')}/{quote(difficulty, safe='')}"
    return await _request(server, f"{path}?{urlencode({'crew': crew})}", DailyTable)


async def _request(server: str, path: str, kind: type[Body], body: bytes | None = None) -> Body:
    """A POST of the JSON `body`, or without one a GET."""
    import httpx  # slow to import, and most clients only join

    from cosweep.client.replies import NO_REPLY, read_reply, unreachable

    server = server_url(server)
    # The trust that the socket will use. Loading certificates is slow, so plain HTTP skips it.
    secure = server.startswith("https:")
    tls = ssl.create_default_context() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        async with httpx.AsyncClient(
            verify=tls, trust_env=not is_loopback(server), timeout=TIMEOUT_SECONDS
        ) as http:
            if body is None:
                reply = await http.get(server + path)
            else:
                headers = {"Content-Type": "application/json"}
                reply = await http.post(server + path, content=body, headers=headers)
    except NO_REPLY as error:
        raise unreachable(server, error) from error
    return read_reply(server, reply, kind)
