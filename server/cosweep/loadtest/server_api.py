"""The servers under test, as seen over HTTP."""

import os
import ssl
import time
from collections import deque
from collections.abc import Sequence

import httpx
import msgspec

from cosweep.client.errors import Refused, Unreachable
from cosweep.client.links import host_of, is_loopback
from cosweep.client.replies import NO_REPLY, Body, read_reply, unreachable
from cosweep.loadtest.plan import LoadError
from cosweep.loadtest.server_metrics import Reading
from cosweep.protocol import Created, Snapshot
from cosweep.protocol.world import WorldReport

ANSWER_SECONDS = 30
CONNECT_SECONDS = 10
METRICS_SECONDS = 3
RETRY_SECONDS = 0.25
WORLD_SECONDS = 120  # for the pause after a cleared world, and the laying of the next
LIMIT_SECONDS = 60  # the longest wait, in all, for a rate limit to let one request through


class _Readiness(msgspec.Struct):
    store: str | None = None


class ServerApi:
    """One client serves every request, since a run may create thousands of games."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.host = host_of(url)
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

    def snapshot(self, game: str) -> Snapshot | None:
        """None if the server has no such game."""
        reply = self._send("GET", f"/api/games/{game}")
        return None if reply.status_code == 404 else self._read(reply, Snapshot)

    def world(self) -> WorldReport:
        return self._read(self._send("GET", "/api/world"), WorldReport)

    def metrics(self) -> Reading | None:
        """None if `/metrics` is closed to us, as it should be behind a proxy."""
        token = os.environ.get("COSWEEP_METRICS_TOKEN", "").strip()
        headers = {b"Authorization": b"Bearer " + os.fsencode(token)} if token else None
        try:
            reply = self._http.get(f"{self.url}/metrics", headers=headers, timeout=METRICS_SECONDS)
        except NO_REPLY:
            return None
        return Reading.parse(reply.text) if reply.is_success else None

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
            raise LoadError(f"{self.host} refused ({error.code}): {error.message}") from None
        except Unreachable as error:
            raise LoadError(str(error)) from None


class ServerGroup:
    """Servers that share a store, so that any of them can show any game."""

    def __init__(self, urls: Sequence[str]) -> None:
        self.apis = [ServerApi(url) for url in urls]
        self._readers = deque(self.apis)  # the one that last answered is first

    def close(self) -> None:
        for api in self.apis:
            api.close()

    def create(self, layout: str, count: int) -> list[Created]:
        first, *others = self.apis
        games = [first.create(layout)]
        for api in others:
            if api.snapshot(games[0].id) is None:
                raise LoadError(
                    f"{api.host} does not have a game that {first.host} made."
                    " Servers that are tested together must share one Redis."
                )
        return games + [self.apis[n % len(self.apis)].create(layout) for n in range(1, count)]

    def world(self) -> WorldReport:
        """Their one world, once it can be dug."""
        first, *others = self.apis
        deadline = time.monotonic() + WORLD_SECONDS
        while (world := first.world()).status != "ongoing":
            if time.monotonic() > deadline:
                raise LoadError(f"The world is still {world.status} after {WORLD_SECONDS} s.")
            time.sleep(RETRY_SECONDS)
        for api in others:
            if (other := api.world()).deal != world.deal and other.number <= world.number:
                raise LoadError(
                    f"{api.host} has another world than {first.host}."
                    " Servers that are tested together must share one Redis."
                )
        return world

    def snapshot(self, game: str, patience: float) -> Snapshot | None:
        """From whichever server answers. All are asked again for `patience` seconds."""
        deadline = time.monotonic() + patience
        while True:
            for _ in self.apis:
                try:
                    return self._readers[0].snapshot(game)
                except LoadError as error:
                    failure = error
                    self._readers.rotate(-1)
            if time.monotonic() >= deadline:
                raise failure
            time.sleep(RETRY_SECONDS)
