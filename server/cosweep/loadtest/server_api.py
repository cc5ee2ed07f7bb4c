"""The server under test, as seen over HTTP."""

import ssl
import time

import httpx
import msgspec

from cosweep.client.errors import Refused, Unreachable
from cosweep.client.links import host_of, is_loopback
from cosweep.client.replies import NO_REPLY, Body, read_reply, unreachable
from cosweep.loadtest.plan import LoadError
from cosweep.protocol import Created, Snapshot

ANSWER_SECONDS = 30
CONNECT_SECONDS = 10
LIMIT_SECONDS = 60  # the longest wait, in all, for a rate limit to let one request through


class _Readiness(msgspec.Struct):
    store: str | None = None


class ServerApi:
    """One client serves every request, since a run may create thousands of games."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.was_limited = False
        self._http = httpx.Client(
            verify=ssl.create_default_context(),  # the trust that the sockets will use
            trust_env=not is_loopback(url),
            timeout=httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS),
        )

    def close(self) -> None:
        self._http.close()

    def store(self) -> str | None:
        """Which store the server names, if `/readyz` is open to us."""
        reply = self._send("GET", "/readyz")
        try:
            return msgspec.json.decode(reply.content, type=_Readiness).store
        except msgspec.DecodeError:
            return None

    def create(self, layout: str) -> Created:
        return self._read(self._send("POST", "/api/games", {"layout": layout}), Created)

    def snapshot(self, game: str) -> Snapshot:
        return self._read(self._send("GET", f"/api/games/{game}"), Snapshot)

    def _send(self, method: str, path: str, body: object = None) -> httpx.Response:
        deadline = time.monotonic() + LIMIT_SECONDS
        while True:
            try:
                reply = self._http.request(method, self.url + path, json=body)
            except NO_REPLY as error:
                raise LoadError(str(unreachable(self.url, error))) from None
            advised = reply.headers.get("Retry-After", "")
            pause = max(int(advised), 1) if advised.isdecimal() else 1
            if reply.status_code != 429 or time.monotonic() + pause > deadline:
                return reply
            self.was_limited = True
            time.sleep(pause)

    def _read(self, reply: httpx.Response, kind: type[Body]) -> Body:
        try:
            return read_reply(self.url, reply, kind)
        except Refused as error:
            raise LoadError(
                f"{host_of(self.url)} refused ({error.code}): {error.message}"
            ) from None
        except Unreachable as error:
            raise LoadError(str(error)) from None
