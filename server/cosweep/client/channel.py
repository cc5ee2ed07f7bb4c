"""A client's line to its game."""

import contextlib
import dataclasses

from cosweep import protocol
from cosweep.client.connection import Connection
from cosweep.client.errors import Unreachable
from cosweep.client.line import Line
from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.client.updates import repeats, update_for

# Votes and knocks are true only for as long as the connection that told of them.
_NO_AUDIENCE = (
    protocol.Votes(deal="", voters=0, top=[], closes_at=None),
    protocol.Knocks(waiting=[]),
    protocol.Queued(place=None),
)


class Channel(Line[protocol.ServerMessage]):
    """Keeps `board` up to date while it is `running`, and reconnects to the same seat.

    `listener`, if set, hears every message, and None for a new connection or the end.
    """

    def __init__(
        self,
        link: Link,
        connection: Connection,
        snapshot: protocol.Snapshot,
        *,
        bot: bool,
        team: int | None,
        patience: float,
    ) -> None:
        super().__init__(patience)
        self.link = link
        self.board = Mirror(snapshot)
        self._bot = bot
        self._team = team
        self._use(connection)

    def show_team(self, team: int | None) -> None:
        self._team = team
        self._say_hello_again()

    def _say_hello_again(self) -> None:
        """Only a hello can change a connection's key, or the team that it sees."""
        if not self.closed:
            self._switching = True
            self._settled.clear()
            self._pending.connection.abort()

    async def _try_connecting(self) -> None:
        name = next((p.name for p in self.board.players if p.id == self.welcome.player), None)
        self._switching = False
        with contextlib.suppress(Unreachable):
            connection, snapshot = await Connection.open(
                self.link,
                name=name,
                token=self.welcome.token,
                bot=self._bot,
                team=self._team,
                sit=self.welcome.player is not None and not self.link.key,
            )
            try:
                if self._switching:
                    raise Unreachable("That hello is out of date already.")
                self._on_message(snapshot)
            except Unreachable:
                connection.abort()
                raise
            self._use(connection)

    def _use(self, connection: Connection) -> None:
        self._adopt(connection, connection.welcome.now)
        self.welcome = connection.welcome
        self.play_key: str | None = self.welcome.play_key
        for blank in _NO_AUDIENCE:
            self.board.apply(blank)
        for message in connection.early:
            self._on_message(message)
        if self.listener:
            self.listener(None)

    def _on_message(self, message: protocol.ServerMessage) -> None:
        is_news = not repeats(self.board, message)
        self.board.apply(message)
        self._pending.on_message(message)
        if isinstance(message, protocol.Admitted):
            self.link = dataclasses.replace(self.link, key=message.key)
            self._say_hello_again()
        elif isinstance(message, protocol.Invite):
            self.play_key = message.play_key
        if is_news and (update := update_for(message)):
            self.updates.publish(update)
        if self.listener:
            self.listener(message)
