"""Pub/sub between the processes that serve a game. Any message may be late, lost or repeated."""

from typing import Protocol

from cosweep.store.log import Entry, Position

PRESENCE = "presence"
"""The one topic that every release knows. Its notes must be MessagePack."""


class Listener(Protocol):
    """Receives one game's messages. Calls must not block."""

    def on_entry(self, previous: Position, entry: Entry) -> None:
        """An entry was appended after `previous`. A writer may or may not receive its own."""

    def on_note(self, topic: str, note: bytes) -> None:
        """Another process sent a note. Ignore a topic that you don't know."""

    def on_gap(self) -> None:
        """Messages may have been lost, as when the subscription is made or made again."""


class Bus(Protocol):
    async def subscribe(self, game: str, listener: Listener) -> None:
        """Pass the game's entries and notes to `listener`, in place of any that it had."""

    def unsubscribe(self, game: str, listener: Listener) -> None:
        """Stop passing messages, if `listener` is still the game's listener."""

    def send_note(self, game: str, topic: str, note: bytes) -> None:
        """Send an ephemeral note to other processes, on a topic that is one word.

        Never waits or raises.
        """
