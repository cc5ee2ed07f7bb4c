"""Shares of what is held for a time: so much in the process, and so much for each address."""

import asyncio
import math
from collections import Counter
from collections.abc import Hashable
from contextlib import ExitStack
from typing import Self
from weakref import WeakValueDictionary

from cosweep.core.errors import RateLimited
from cosweep.core.sentences import paraphrased, sentence

_ADDRESS_BUSY = sentence("This address has asked for too much work at once. Try again in a moment.")
_SERVER_BUSY = sentence("The server is busy. Try again in a moment.")


class Full(RateLimited):
    """This process has no room, though another may."""


class Lease:
    """Something taken from a pool. Use it in a `with`, or `release` it; twice is harmless."""

    __slots__ = ("_address", "_key", "_pool", "amount")

    def __init__(self, pool: "Pool", address: str, amount: int, key: Hashable) -> None:
        self._pool: Pool | None = pool
        self._address = address
        self._key = key
        self.amount = amount

    def resize(self, amount: int) -> None:
        """For a lease without a key. Raises `Full`, and then keeps its size."""
        if self._pool is not None:
            self._pool.add(self._address, amount - self.amount)
            self.amount = amount

    def release(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.give_back(self._address, self.amount, self._key)
            self._key = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


class Pool:
    """Counts what is held. `what` is a plural, such as "open connections"."""

    def __init__(self, total: float, share: float, what: str) -> None:
        self.used = 0
        self._total = total
        self._share = share
        self._what = what
        self._by_address: Counter[str] = Counter()
        self._holders: dict[Hashable, Counter[str]] = {}

    def check(self, address: str, amount: int = 1) -> None:
        """Raises `Full` unless this much could be held now."""
        self._check(address, amount, amount)

    def hold(self, address: str, amount: int = 1, key: Hashable = None) -> Lease:
        """Raises `Full`. Leases with one `key` stand for one thing, which is counted once."""
        if key is None:
            self.add(address, amount)
        else:
            holders = self._holders.get(key) or Counter()
            self._change(address, 0 if holders[address] else amount, 0 if holders else amount)
            holders[address] += 1
            self._holders[key] = holders
        return Lease(self, address, amount, key)

    def add(self, address: str, amount: int) -> None:
        self._change(address, amount, amount)

    def give_back(self, address: str, amount: int, key: Hashable) -> None:
        if key is None:
            self.add(address, -amount)
            return
        holders = self._holders[key]
        _count(holders, address, -1)
        self._change(address, 0 if holders[address] else -amount, 0 if holders else -amount)
        if not holders:
            del self._holders[key]

    def _change(self, address: str, own: int, overall: int) -> None:
        self._check(address, own, overall)
        _count(self._by_address, address, own)
        self.used += overall

    def _check(self, address: str, own: int, overall: int) -> None:
        if own > 0 and self._by_address[address] + own > self._share:
            raise Full(
                paraphrased(
                    f"This address has too many {self._what}. Try again in a moment.", _ADDRESS_BUSY
                )
            )
        if overall > 0 and self.used + overall > self._total:
            raise Full(
                paraphrased(
                    f"The server has too many {self._what}. Try again in a moment.", _SERVER_BUSY
                )
            )


class Slots:
    """Turns at something that few may do at once. No address can queue ahead of all others."""

    def __init__(self, total: int, share: float, queue: Pool, patience: float) -> None:
        self.queue = queue
        self._free = asyncio.Semaphore(total)
        self._share = math.ceil(min(share, total))
        self._patience = patience
        # An address's semaphore lasts for as long as someone holds it or waits for it.
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def acquire(self, address: str) -> ExitStack:
        """The turn, to be used in a `with` or closed.

        Raises `Full` at once if the queue is, or else when the wait outlasts its patience.
        """
        with ExitStack() as turn:
            turn.enter_context(self.queue.hold(address))
            share = self._shares.setdefault(address, asyncio.Semaphore(self._share))
            try:
                async with asyncio.timeout(self._patience):
                    for semaphore in (share, self._free):
                        await semaphore.acquire()
                        turn.callback(semaphore.release)
            except TimeoutError:
                raise Full(_SERVER_BUSY) from None
            return turn.pop_all()


def _count(counter: Counter[str], address: str, change: int) -> None:
    counter[address] += change
    if not counter[address]:
        del counter[address]
