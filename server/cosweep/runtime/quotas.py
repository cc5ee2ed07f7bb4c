"""Everything that visitors share: its bound in this process, and each address's share of it."""

import math

from cosweep.runtime.limits import Limits
from cosweep.runtime.pools import Full, Pool, Slots
from cosweep.runtime.rates import Bucket, Pacer, Rate, Strikes

PATIENCE_SECONDS = 5
"""Work that would have to wait longer than this for its turn is refused."""
MESSAGE_BYTES = 4096
"""A socket's message counts once more for each this many bytes."""
SMALL_BYTES = 16 * 1024
"""A buffer this small is not counted, so that a full pool stops no ordinary play."""
LIGHT_SECONDS = 0.001
"""Work this light never waits for other addresses, and never holds up its own game."""

_BURST_SECONDS = 0.06
_HEAVY_SHARE = 0.7  # of the event loop, for the heavy work of all addresses together
_EVERYONE = ""
_LOADS = 256
_HOUR = 3600


class Quotas:
    """One for a process. An address is a caller's as `web.proxy.address` tells it."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        # False in a load test, whose moves then skip the shares' arithmetic.
        self.limited = limits != limits.for_load_tests()
        self._rates: dict[str, Rate] = {}
        self.requests = Rate(*limits.rate("requests"), "requests")
        self.games = Rate(*limits.rate("games"), "new games")
        per_second = limits.address_messages_per_second
        self.messages = Pacer(per_second, burst=min(per_second / 4, 1000))
        self.sockets = Pool(limits.connections, limits.connections_per_address, "connections open")
        self.buffers = Pool(
            limits.buffer_bytes, limits.address_buffer_bytes, "large uploads or unread replies"
        )
        # Whoever waits for these has a socket or a request open, and those have their bounds.
        waiting = Pool(math.inf, math.inf, "waiting")
        self.loads = Slots(_LOADS, limits.address_loads, waiting, PATIENCE_SECONDS)
        self.replays = Slots(limits.replays, limits.address_replays, waiting, 2 * PATIENCE_SECONDS)
        self.work = Pacer(limits.address_work_percent / 100, _BURST_SECONDS)
        self.refusals = Pacer(limits.address_work_percent / 100, _BURST_SECONDS)
        self._heavy_work = Pacer(_HEAVY_SHARE, _BURST_SECONDS)
        self._stored = Rate(limits.address_stored_bytes_per_hour / _HOUR, _HOUR, "bytes to store")
        self._all_stored = Bucket(limits.stored_bytes_per_hour / _HOUR, _HOUR)
        self.world_seat_moves = Rate(*limits.rate("world_moves"), "moves", whose="seat")
        self.world_moves = Rate(*limits.rate("address_world_moves"), "moves")
        self.world_seats = Rate(limits.address_world_seats_per_hour / _HOUR, _HOUR, "new seats")
        self.world_mistakes = Strikes(limits.address_world_mistakes_per_minute, 60, "mistakes")

    def rate(self, name: str) -> Rate:
        """An address's share of a rate that `Limits` gives each connection, such as "hints"."""
        if name not in self._rates:
            per_second, burst_seconds = self._limits.rate(name)
            burst_seconds = max(burst_seconds, 1 / per_second)  # one use for each connection
            per_second *= self._limits.address_clients
            self._rates[name] = Rate(per_second, burst_seconds, name.replace("_", " "))
        return self._rates[name]

    async def spend(self, address: str, seconds: float) -> None:
        """Wait for the turn of work that will take this long: see `costs`. Raises `Full`.

        Not for an actor, whose other players would wait too: see `live.preparing`.
        """
        if self.work.unlimited:
            return
        if not await self.work.wait(address, seconds, PATIENCE_SECONDS):
            raise too_much_work()
        heavy = seconds > LIGHT_SECONDS
        if heavy and not await self._heavy_work.wait(_EVERYONE, seconds, PATIENCE_SECONDS):
            raise Full("The server has too much work waiting. Try again in a moment.")

    def try_spend(self, address: str, seconds: float) -> bool:
        """Charge work whose turn has come, as that of light work always has. Never waits."""
        if seconds <= LIGHT_SECONDS or self.work.unlimited:
            return True
        if self.work.delay(address) or self._heavy_work.delay(_EVERYONE):
            return False
        self.work.charge(address, seconds)
        self._heavy_work.charge(_EVERYONE, seconds)
        return True

    def owe(self, address: str, seconds: float) -> None:
        """Charge work that cannot wait, as in an actor. The address's next work waits instead.

        Raises `Full` if it owes too much already.
        """
        if seconds > LIGHT_SECONDS and self.work.delay(address) > PATIENCE_SECONDS:
            raise too_much_work()
        self.work.charge(address, seconds)

    def can_pay(self, address: str, size: int) -> bool:
        """Whether the address owes no work, and may store this many more bytes."""
        return not self.work.delay(address) and self._stored.holds(address, size)

    def store(self, address: str, size: int) -> None:
        """Charge bytes that are about to be stored. Raises `RateLimited`."""
        self._stored.take(address, size)
        if not self._all_stored.take(size):
            raise self._all_stored.refusal("The server is storing all that it may", size)


def too_much_work() -> Full:
    return Full("This address has asked for too much work at once. Try again in a moment.")
