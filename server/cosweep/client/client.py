"""All that a program can do in a live game."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import TypedDict, Unpack, get_args

from cosweep import protocol
from cosweep.client.channel import Channel
from cosweep.client.connection import Connection, sendable
from cosweep.client.errors import Closed, OutcomeUnknown, Refused, Unreachable
from cosweep.client.knocking import wait_for_seat
from cosweep.client.links import Link
from cosweep.client.mirror import Mirror
from cosweep.client.updates import Update
from cosweep.game.blocked import Blocked
from cosweep.game.entries import Audience, VoteKind
from cosweep.protocol import Advice, Chord, Cursor, Flag, Hint, NewRound, Reveal, Role
from cosweep.protocol.client import Emoji

MAX_SENDS = 3
READY_POLL_SECONDS = 0.05


class GameSettings(TypedDict, total=False):
    """The settings that belong to the game, and outlast a round."""

    title: str | None
    public: bool
    audience: Audience
    vote_seconds: float
    knocking: bool
    open: bool


@contextlib.asynccontextmanager
async def join(
    url: str,
    *,
    name: str | None = None,
    bot: bool = False,
    patience: float = 30,
    team: int | None = None,
    sit: bool = False,
) -> AsyncIterator["Client"]:
    """Be in the game at a host, play or watch link, for the length of an `async with` block.

    A command made while the connection is down waits `patience` seconds for it to come back.
    From outside a race, `team` is the one whose board to see, where that is allowed.
    With `sit`, a watch link takes a seat at an open table, and raises `Closed` at any other.
    """
    link = Link.parse(url)
    connection, snapshot = await Connection.open(link, name=name, bot=bot, team=team, sit=sit)
    channel = Channel(link, connection, snapshot, bot=bot, team=team, patience=patience)
    async with channel.running():
        yield Client(channel)


class Client:
    """Made by `join`. A command returns once it is stored and `board` shows its effect.

    Cells are 0-based. A move is meant for the deal that `board` shows at the call, or for `deal`
    if it was planned earlier; on any other deal the server refuses it as `stale`.
    """

    def __init__(self, channel: Channel) -> None:
        self.board: Mirror = channel.board
        self._channel = channel
        self._ask = channel.ask

    @property
    def role(self) -> Role:
        return self._channel.welcome.role

    @property
    def player(self) -> int | None:
        """This seat's id in `board.players`; None for a watcher."""
        return self._channel.welcome.player

    @property
    def invite(self) -> str | None:
        """The invite link in force, if this client may pass it on. `remove` may replace it."""
        key = self._channel.play_key
        return f"{self._channel.link.watch_url}#{key}" if key else None

    @property
    def connected(self) -> bool:
        return self._channel.connected

    @property
    def now(self) -> int:
        """The server's clock, in Unix milliseconds like the board's times."""
        return self._channel.now

    @property
    def blocked(self) -> Blocked | None:
        """The code with which a move would be refused now, or None if it is this seat's to play."""
        return self.board.blocked(self.player, self.now)

    async def ready(self) -> bool:
        """Wait out a stun, or a start and its countdown. Returns whether this seat may move."""
        while self.blocked in ("not_started", "stunned"):
            await self._channel.wait_connected()
            await asyncio.sleep(READY_POLL_SECONDS)
        return self.blocked is None

    def updates(self) -> AsyncIterator[Update]:
        """A `snapshot` at once, and then what happens. Raises `Closed` if the seat is lost."""
        return self._channel.updates.read()

    async def reveal(self, row: int, col: int, *, deal: str | None = None) -> None:
        """Open a cell. Alone among commands, it is sent again if the connection closes first."""
        deal, round = deal or self.board.deal, self.board.round
        doubt: OutcomeUnknown | None = None
        for _ in range(MAX_SENDS):
            try:
                await self._ask(lambda id: Reveal(id, row, col, deal))
                return
            except OutcomeUnknown as error:
                doubt = error
            except Refused as error:
                if doubt is None or error.code not in ("stale", "game_over"):
                    raise
                # The earlier copy may itself have started or ended the round.
                if self.board.round != round:
                    break
                if self.board[row, col] in "#F*!":
                    raise
                return
            except (Unreachable, Closed):
                if doubt is None:
                    raise
                break
        assert doubt is not None
        raise doubt

    async def flag(self, row: int, col: int, on: bool = True, *, deal: str | None = None) -> None:
        """Set or clear a flag."""
        deal = deal or self.board.deal
        await self._ask(lambda id: Flag(id, row, col, on, deal))

    async def chord(self, row: int, col: int) -> None:
        """Open a number's other neighbours, if its flags are still those that `board` shows."""
        deal, marks = self.board.deal, self.board.marks(row, col)
        await self._ask(lambda id: Chord(id, row, col, deal, marks))

    async def new_round(self, **settings: object) -> None:
        """Start the next round. Only the host may give settings, which replace the old ones."""
        deal = self.board.deal
        await self._ask(lambda id: NewRound(id, deal, settings or None))

    async def hint(self, near: tuple[int, int] | None = None, *, simplest: bool = False) -> Advice:
        """Ask the server's solver, which works around `near` on a huge board.

        With `simplest`, a safe cell or a mine that one number shows comes before a longer proof.
        """
        deal, (row, col) = self.board.deal, near or (None, None)
        advice = await self._ask(lambda id: Hint(id, deal, row, col, simplest))
        assert advice is not None
        return advice

    async def point(self, row: int, col: int) -> None:
        """Show teammates this player's cursor. Never answered, and dropped while disconnected."""
        await self._channel.signal(Cursor(row, col))

    async def idle(self, reason: protocol.IdleReason | None) -> None:
        """As a bot, show the others why it makes no move; None takes that back. Never answered."""
        await self._channel.signal(protocol.Idle(reason))

    # Talking

    async def say(self, text: str) -> None:
        """Add a line to the chat."""
        await self._ask(lambda id: protocol.Say(id, sendable(text)))

    async def react(self, emoji: Emoji) -> None:
        """Show everyone a reaction. Watchers may too. Never answered."""
        _check_choice("emoji", emoji, Emoji)
        await self._channel.signal(protocol.React(emoji))

    # Races and daily rounds

    async def start(self, *, everyone: bool = False) -> None:
        """Begin the countdown of a race or a daily round. `ready` waits for its end.

        With `everyone`, it is refused if a team's player is offline, or someone here sits out.
        """
        deal = self.board.deal
        await self._ask(lambda id: protocol.Start(id, deal, everyone))

    async def finish(self) -> None:
        """End a running race as it stands: as the host, or as any player once it is deserted."""
        deal = self.board.deal
        await self._ask(lambda id: protocol.Finish(id, deal))

    async def team(self, team: int | None, player: int | None = None) -> None:
        """Before a race, join a team, or sit out with None. The host may move any `player`."""
        await self._ask(lambda id: protocol.Team(id, team, player))

    async def show_team(self, team: int | None) -> None:
        """From outside a race, see this team's board where that is allowed. It reconnects."""
        self._channel.show_team(team)
        await self._channel.wait_connected()

    async def publish(self, round: int | None = None) -> None:
        """As the host, put a daily round that was won in its table: this round, unless given."""
        number = self.board.round if round is None else round
        await self._ask(lambda id: protocol.Publish(id, number))

    # The audience

    async def vote(
        self,
        row: int,
        col: int,
        kind: VoteKind = "dig",
        *,
        voter: str | None = None,
        deal: str | None = None,
    ) -> None:
        """Vote as a watcher or, as the host, for the `voter` of that name. Never answered."""
        _check_choice("kind", kind, VoteKind)
        name = None if voter is None else sendable(voter)
        await self._channel.signal(protocol.Vote(deal or self.board.deal, row, col, kind, name))

    async def knock(self, name: str = "") -> str:
        """As a watcher, ask for a seat, and return once this client sits in it.

        The result is a link to that seat. Raises `Refused` if the host declines.
        """
        await wait_for_seat(self._channel, sendable(name))
        return self._channel.link.url

    # Hosting

    async def configure(self, **settings: Unpack[GameSettings]) -> None:
        """Change some of the game's settings, at any time."""
        await self._ask(lambda id: protocol.Configure(id, dict(settings)))

    async def admit(self, knock: str) -> None:
        """Seat a watcher who is in `board.knocks`."""
        await self._ask(lambda id: protocol.Admit(id, knock))

    async def decline(self, knock: str) -> None:
        """Turn down a watcher who is in `board.knocks`."""
        await self._ask(lambda id: protocol.Decline(id, knock))

    async def add_bot(self) -> None:
        """Seat a bot that the server runs."""
        await self._ask(protocol.AddBot)

    async def remove(self, player: int, *, erase: bool = False) -> None:
        """Take a seat away, which may replace the invite. `erase` takes the name and chat too."""
        await self._ask(lambda id: protocol.Remove(id, player, erase))


def _check_choice(name: str, value: str, choices: object) -> None:
    """The server drops a bad signal without a word, so the mistake would never show."""
    if value not in get_args(choices):
        raise ValueError(f"{name} must be one of {', '.join(get_args(choices))}, not {value!r}.")
