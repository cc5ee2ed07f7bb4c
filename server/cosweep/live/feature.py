"""How a feature, such as presence or chat, hooks into a room."""

from typing import TYPE_CHECKING, ClassVar

from cosweep.game.effect import Effect
from cosweep.live.fanout.connection import Connection

if TYPE_CHECKING:
    from cosweep.live.room import Room


class Feature:
    """Each room has one of each feature in `features.FEATURES`. Override the hooks that you need.

    Hooks must not block: start slow work with `room.start`. `room.state` is ready in `on_reset`,
    `on_change` and `on_join`; elsewhere check `room.loaded` first.
    """

    topic: ClassVar[str | None] = None
    """The bus topic on which this feature talks to its twins in other processes."""

    def __init__(self, room: "Room") -> None:
        self.room = room

    def send_note(self, note: bytes) -> None:
        """Tell this feature's twins in other processes. The note may be lost."""
        assert self.topic is not None
        self.room.services.store.bus.send_note(self.room.game, self.topic, note)

    def follows_moves(self) -> bool:
        """Whether `on_change` also runs for entries that hold only moves, which are nearly all.

        The room asks again after every other entry.
        """
        return False

    def on_note(self, note: bytes) -> None:
        """Another process sent this on the feature's topic."""

    def on_reset(self) -> None:
        """The state is all new: it was loaded, a round began, or a failover undid entries."""

    def on_change(self, effect: Effect) -> None:
        """An entry has ended the round, or changed its seats or settings. See `follows_moves`."""

    def on_join(self, connection: Connection) -> None:
        """A connection got its welcome. Its first snapshot may still be to come."""

    def on_leave(self, connection: Connection) -> None:
        """A connection is gone. It may never have joined, and this may be told twice."""

    def on_presence(self) -> None:
        """Who is online or watching may have changed."""

    def on_tick(self) -> None:
        """A few seconds have passed, and someone is connected here."""

    def close(self) -> None:
        """The room is closing. Its tasks are cancelled next."""
