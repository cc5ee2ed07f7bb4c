"""Messages of which only the latest matters, such as the presence."""

from itertools import count

_versions = count(1)


class Notices:
    """The latest message of each kind. A reader that was behind skips those in between."""

    __slots__ = ("_latest", "version")

    def __init__(self) -> None:
        self._latest: dict[tuple[str, int | None], tuple[int, bytes]] = {}
        self.version = 0

    def post(self, kind: str, feed: int | None, message: bytes) -> None:
        """For one feed's readers, or with None for all. An empty message withdraws the last."""
        self.version = next(_versions)
        self._latest[kind, feed] = (self.version, message)

    def since(self, version: int, feed: int) -> list[bytes]:
        return [
            message
            for (_, meant_for), (posted, message) in self._latest.items()
            if posted > version and message and (meant_for is None or meant_for == feed)
        ]
