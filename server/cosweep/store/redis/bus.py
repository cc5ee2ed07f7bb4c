"""Every game's messages, over one subscribing connection that is remade whenever it ends."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from cosweep.store.bus import Listener
from cosweep.store.errors import Unavailable
from cosweep.store.redis import messages
from cosweep.store.redis.keys import channels, game_keys
from cosweep.store.redis.router import Router
from cosweep.store.redis.subscriber import Subscriber

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.25


class RedisBus:
    def __init__(self, router: Router) -> None:
        self._router = router
        self._db = router.options.db
        self._sender = messages.new_sender()
        self._entry_prefix = self._sender + messages.ENTRY
        self._listeners: dict[str, Listener] = {}
        self._games: dict[bytes, str] = {}  # by channel
        self._confirmed: dict[str, tuple[bytes, ...]] = {}  # with their `publish_arguments`
        self._subscriber: Subscriber | None = None
        self._connected = asyncio.Event()
        self._trouble = ""  # why there is no connection
        self._full = False  # whether the last one ended because Redis is full
        self._task = asyncio.create_task(self._stay_connected())

    async def subscribe(self, game: str, listener: Listener) -> None:
        """While Redis is full this is only noted, for later, so that games can still be read."""
        if self._subscriber is None and not self._full:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._router.options.timeouts.connect):
                    await self._connected.wait()
        if (subscriber := self._subscriber) is None and not self._full:
            raise Unavailable(self._trouble or "Cannot reach Redis to subscribe.")
        self._listeners[game] = listener
        self._games.update(dict.fromkeys(channels(self._db, game), game))
        if subscriber is None:
            return
        try:
            await self._join(subscriber, game)
        except BaseException as error:
            if not (isinstance(error, Unavailable) and subscriber.found_full):
                self.unsubscribe(game, listener)
                raise

    def unsubscribe(self, game: str, listener: Listener) -> None:
        if self._listeners.get(game) is listener:
            del self._listeners[game]
            self._confirmed.pop(game, None)
            for name in reversed(channels(self._db, game)):
                del self._games[name]
                if self._subscriber:
                    self._subscriber.post(("UNSUBSCRIBE", name))

    def send_note(self, game: str, topic: str, note: bytes) -> None:
        message = messages.encode_note(self._sender, topic, note)
        self._router.post(game_keys(game)[0], ("PUBLISH", channels(self._db, game)[0], message))

    def publish_arguments(self, game: str) -> tuple[bytes, ...]:
        """For the script that appends: the channels, a prefix, and our own subscriptions.

        The script publishes only if it counts more subscribers, but in a cluster it cannot count.
        """
        return self._confirmed.get(game) or self._arguments(game, own=b"0")

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    def _arguments(self, game: str, own: bytes) -> tuple[bytes, ...]:
        return *channels(self._db, game), self._entry_prefix, b"" if self._router.clustered else own

    async def _stay_connected(self) -> None:
        """This connection is always wanted, so it is the one that logs an outage and its end."""
        while True:
            try:
                await self._serve(await self._router.subscriber(self._on_message))
            except Unavailable as failure:
                self._full = False
                if not self._trouble:
                    logger.warning("%s Trying again.", failure)
                self._trouble = str(failure)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _serve(self, subscriber: Subscriber) -> None:
        """Raises `Unavailable` when the connection ends, unless Redis is merely full."""
        self._subscriber = subscriber
        self._connected.set()
        try:
            await asyncio.gather(*(self._join(subscriber, game) for game in self._listeners))
            if self._trouble:
                logger.info("Redis at %s answers again.", subscriber.endpoint)
                self._trouble = ""
            await subscriber.ended.wait()
            raise Unavailable(subscriber.cause)
        except Unavailable:
            if not (subscriber.refusal and subscriber.found_full):
                raise
            self._router.batchers.refusals.record(subscriber.refusal)
        finally:
            self._full = subscriber.found_full
            self._subscriber = None
            self._connected.clear()
            self._confirmed.clear()
            await subscriber.close()

    async def _join(self, subscriber: Subscriber, game: str) -> None:
        if (listener := self._listeners.get(game)) is None:
            return
        # Notes come first and go last, since the script takes any surplus there for old servers.
        names = channels(self._db, game)
        await asyncio.gather(*[subscriber.send(("SUBSCRIBE", name)) for name in names])
        if self._listeners.get(game) is listener:
            self._confirmed[game] = self._arguments(game, own=b"1")
            _guarded(listener.on_gap)

    def _on_message(self, name: bytes, message: bytes) -> None:
        if not message.startswith(self._sender) and name in self._games:
            _guarded(lambda: messages.deliver(message, self._listeners[self._games[name]]))


def _guarded(call: Callable[[], None]) -> None:
    """One game's fault must not cut off the messages of the others."""
    try:
        call()
    except Exception:
        logger.exception("A game failed to take a message from the bus.")
