"""A cache that is bounded by the size of what it holds."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class SizedCache(Generic[T]):
    """Past `limit` bytes it forgets what was used least lately."""

    def __init__(self, limit: int) -> None:
        self._free = limit
        self._items: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        if key not in self._items:
            return None
        self._items.move_to_end(key)
        return self._items[key][0]

    def put(self, key: Hashable, item: T, size: int) -> None:
        self.discard(key)
        self._items[key] = (item, size)
        self._free -= size
        while self._free < 0:
            self.discard(next(iter(self._items)))

    def discard(self, key: Hashable) -> None:
        if key in self._items:
            self._free += self._items.pop(key)[1]
