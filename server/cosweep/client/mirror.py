"""A game as one client sees it, kept up to date from the server's messages. No I/O."""

from msgspec import UNSET

from cosweep.client.errors import Garbled
from cosweep.core.geometry import Size
from cosweep.game.blocked import Blocked, why_blocked
from cosweep.protocol import Daily, Diff, Presence, ServerMessage, Snapshot
from cosweep.protocol.daily import DailyWin
from cosweep.protocol.server import Chat, ChatLine, Deserted, Knocks, Queued, Votes, WaitingKnock

MAX_CHAT_LINES = 100

_OWNED = b"FX!"
_MARKED = b"FX"


class Mirror:
    """The latest snapshot with every later diff applied. Read it; only messages change it.

    `cells` has one byte a cell, row by row, in the protocol's characters.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self.presence = Presence(online=[], watchers=0, cursors=[], pings=[], preparing=False)
        self.chat: list[ChatLine] = []
        self.knocks: list[WaitingKnock] = []
        self.queue_place: int | None = None
        self.daily_wins: list[DailyWin] = []
        self._votes: Votes | None = None
        self._deserted_deal: str | None = None
        self._replace(snapshot)

    def __getitem__(self, cell: tuple[int, int]) -> str:
        """The character at a 0-based (row, col)."""
        return chr(self.cells[self.size.index(*cell)])

    def rows(self) -> list[str]:
        return self.size.split(self.cells.decode())

    def marks(self, row: int, col: int) -> list[int]:
        """The flagged and exploded neighbours, as a chord names them."""
        if not self.size.holds(row, col):
            return []
        around = self.size.neighbours(self.size.index(row, col))
        return [index for index in around if self.cells[index] in _MARKED]

    @property
    def votes(self) -> Votes:
        """The watchers' votes on this deal."""
        if self._votes and self._votes.deal == self.deal and self.takes_votes:
            return self._votes
        return Votes(deal=self.deal, voters=0, top=[], closes_at=None)

    @property
    def deserted(self) -> bool:
        """Whether nobody is left to end this race, so that any player may finish it."""
        return self._deserted_deal == self.deal and self.status == "ongoing"

    @property
    def takes_votes(self) -> bool:
        return self.settings.audience != "watch" and not self.waits_for_start

    @property
    def waits_for_start(self) -> bool:
        """Whether this round begins with `start` and a countdown, and not with a reveal."""
        return bool(self.settings.teams or self.settings.daily)

    def team_of(self, player: int | None) -> int | None:
        """None outside a race, and for anyone who is not in it."""
        boards = self.race.boards if self.race else ()
        return next((one.team for one in boards if player in one.players), None)

    def blocked(self, player: int | None, now: int) -> Blocked | None:
        """The code with which this player's move would be refused at the server's time `now`."""
        return why_blocked(
            seated=player is not None,
            over=self.status != "ongoing" or self.halted,
            waits_for_start=self.waits_for_start,
            started_at=self.started_at,
            sidelined=self.race is not None and not (self.team_of(player) and self.lives),
            stunned_until=self.stunned.get(player or 0, 0),
            now=now,
        )

    def apply(self, message: ServerMessage) -> None:
        """Take any message in. A diff costs only as much as the cells that it holds."""
        if isinstance(message, Diff):
            self._patch(message)
        elif isinstance(message, Snapshot):
            self._replace(message)
        elif isinstance(message, Presence):
            self.presence = message
        elif isinstance(message, Chat):
            self._add_chat(message)
        elif isinstance(message, Votes):
            self._votes = message
        elif isinstance(message, Knocks):
            self.knocks = message.waiting
        elif isinstance(message, Queued):
            self.queue_place = message.place
        elif isinstance(message, Daily):
            self.daily_wins = message.wins
        elif isinstance(message, Deserted):
            self._deserted_deal = message.deal if message.on else None

    def _add_chat(self, chat: Chat) -> None:
        held = [] if chat.all else self.chat
        last = held[-1].id if held else -1
        self.chat = [*held, *(line for line in chat.lines if line.id > last)][-MAX_CHAT_LINES:]

    def _replace(self, snapshot: Snapshot) -> None:
        settings, board = snapshot.settings, snapshot.board
        if not (board and board.isascii() and len(board) == settings.rows * settings.cols):
            raise Garbled("The server sent a board that does not fit its own size.")
        self.size = Size(settings.rows, settings.cols)
        self.cells = bytearray(board, "ascii")
        self.settings = settings
        self.seq = snapshot.seq
        self.round = snapshot.round
        self.deal = snapshot.deal
        self.status = snapshot.status
        self.lives = snapshot.lives
        self.mines_left = snapshot.mines_left
        self.safe_left = snapshot.safe_left
        self.started_at = snapshot.started_at
        self.ended_at = snapshot.ended_at
        self.players = snapshot.players
        self.owners = dict(snapshot.owners)
        self.locked = snapshot.locked
        self.halted = snapshot.halted
        self.result = snapshot.result
        self.stunned = dict(snapshot.stunned)
        self.points = dict(snapshot.points)
        self.standings = snapshot.standings
        self.standings_rounds = snapshot.standings_rounds
        self.race = snapshot.race

    def _patch(self, diff: Diff) -> None:
        if diff.from_ != self.seq:
            raise Garbled(f"The server sent a diff from {diff.from_} to a board at {self.seq}.")
        cells, owners = self.cells, self.owners
        for start, text in diff.cells:
            stop = start + len(text)
            if start < 0 or stop > len(cells) or not text.isascii():
                raise Garbled("The server sent cells that are not on the board.")
            cells[start:stop] = text.encode()
            if owners:
                self._disown(start, stop)
        if diff.new_owners is not UNSET:
            owners.update(diff.new_owners)
        if diff.new_points is not UNSET:
            self.points.update(diff.new_points)
        if diff.stunned is not UNSET:
            self.stunned = dict(diff.stunned)
        self.seq = diff.seq
        for name in _REPLACED:
            if (value := getattr(diff, name)) is not UNSET:
                setattr(self, name, value)

    def _disown(self, start: int, stop: int) -> None:
        owners = self.owners
        for index in range(start, stop) if stop - start < len(owners) else list(owners):
            if start <= index < stop and self.cells[index] not in _OWNED:
                owners.pop(index, None)


_REPLACED = tuple(
    name
    for name in Diff.__struct_fields__
    if name in Snapshot.__struct_fields__ and name not in ("ack", "seq", "stunned")
)
