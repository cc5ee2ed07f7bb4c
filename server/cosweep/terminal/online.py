"""A live game, through the public client."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator

from cosweep.client import Client, ClientError, OutcomeUnknown, Refused, Unreachable, join
from cosweep.client.links import Link
from cosweep.core.board import Status
from cosweep.core.geometry import Cell
from cosweep.game.entries import VoteKind
from cosweep.game.presets import Difficulty
from cosweep.protocol.server import Race, Reactions
from cosweep.terminal import panel
from cosweep.terminal.backend import Declined, Scene, ShownHint
from cosweep.terminal.commands import (
    Answer,
    ChangeTeam,
    Finish,
    Knock,
    LiveCommand,
    Publish,
    React,
    Say,
    Start,
)
from cosweep.terminal.coordinates import cell_label, quote

POINT_SECONDS = 0.1
TICK_SECONDS = 0.25
REACTION_SECONDS = 4.0
_KEPT_SETTINGS = ("lives", "flags", "no_guess", "hints")
_KEPT_IF_SET = ("stun", "teams", "show_boards", "logic")  # which an older server would refuse


@contextlib.asynccontextmanager
async def connect(
    url: str, name: str | None = None, team: int | None = None, *, play: bool = False
) -> AsyncIterator["OnlineBackend"]:
    """With `play`, a watch link takes a seat if the table is open."""
    sit = play and await _is_open_table(url)
    async with join(url, name=name, team=team, sit=sit) as client:
        backend = OnlineBackend(client, name)
        try:
            yield backend
        finally:
            await backend.close()


async def _is_open_table(url: str) -> bool:
    if Link.parse(url).key:
        return False
    async with join(url) as watcher:
        return watcher.board.settings.open and not watcher.board.locked


class OnlineBackend:
    def __init__(self, client: Client, name: str | None) -> None:
        self._client = client
        self._name = name
        self._cursor = Cell(0, 0)
        self._cursor_moved = asyncio.Event()
        self._changed = asyncio.Event()
        self._reactions: deque[tuple[float, Reactions]] = deque(maxlen=panel.MAX_NAMES)
        self._knock: asyncio.Task[None] | None = None
        self._knock_refusal: str | None = None
        self._reader = asyncio.create_task(self._read_updates())
        self._pointer = asyncio.create_task(self._share_cursor())

    async def close(self) -> None:
        tasks = [task for task in (self._reader, self._pointer, self._knock) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def watching(self) -> bool:
        return self._client.role == "watcher"

    def scene(self) -> Scene:
        client, board = self._client, self._client.board
        now = _out_at(board.race) or board.ended_at or client.now
        recent = time.monotonic() - REACTION_SECONDS
        centre = Cell(board.size.rows // 2, board.size.cols // 2)
        return Scene(
            size=board.size,
            cells=bytes(board.cells),
            deal=board.deal,
            status=Status(board.status),
            mines=board.settings.mines,
            mines_left=board.mines_left,
            seconds=max(now - (board.started_at or now), 0) // 1000,
            lives=board.lives if board.settings.lives > 1 else None,
            endless=board.settings.lives > board.settings.mines,
            title=board.settings.title,
            watching=self.watching,
            hosts_others=client.role == "host" and self._others_are_playing(),
            alert=panel.alert(client),
            roster=panel.roster(client),
            panel=panel.panel(client, [batch for at, batch in self._reactions if at > recent]),
            cursors=frozenset(
                Cell(row, col) for who, row, col in board.presence.cursors if who != client.player
            ),
            votes=tuple(Cell(vote.row, vote.col) for vote in board.votes.top[: panel.MAX_VOTES]),
            opening=centre if board.waits_for_start and board.started_at else None,
        )

    def situation(self, *, keys: bool) -> str | None:
        return self._knock_refusal or panel.situation(self._client, keys=keys)

    def point(self, cell: Cell) -> None:
        self._knock_refusal = None
        if not self.watching:
            self._cursor = cell
            self._cursor_moved.set()

    async def reveal(self, cell: Cell) -> None:
        with _declining():
            await self._client.reveal(*cell)

    async def flag(self, cell: Cell, on: bool) -> None:
        with _declining():
            await self._client.flag(*cell, on)

    async def chord(self, cell: Cell) -> None:
        with _declining():
            await self._client.chord(*cell)

    async def vote(self, cell: Cell, kind: VoteKind) -> None:
        board = self._client.board
        if not board.takes_votes:
            knock = " The command knock asks for a seat." if board.settings.knocking else ""
            raise Declined(f"You are watching, and this round takes no votes.{knock}")
        if kind == "flag" and (board[cell] == "F" or not board.settings.flags):
            raise Declined(f"{cell_label(cell)} cannot take a flag.")
        await self._client.vote(*cell, kind)

    async def hint(self, near: Cell) -> ShownHint:
        with _declining():
            advice = await self._client.hint(near)
        if advice.deal != self._client.board.deal:
            raise Declined("The board changed before the hint came. Ask again.")
        cell = None if advice.row is None or advice.col is None else Cell(advice.row, advice.col)
        return ShownHint(
            cell, tuple(map(Cell._make, advice.because)), advice.reason, advice.kind == "guess"
        )

    async def new_board(self, difficulty: Difficulty | None) -> None:
        # New settings replace all the old ones, and only the size is meant to change.
        old = self._client.board.settings
        kept = {name: getattr(old, name) for name in _KEPT_SETTINGS}
        kept |= {name: getattr(old, name) for name in _KEPT_IF_SET if getattr(old, name)}
        if old.difficulty or not old.custom:  # else it may be a layout's unprotected click
            kept["first_click"] = old.first_click
        settings = {"difficulty": difficulty, **({"daily": True} if old.daily else kept)}
        with _declining():
            await self._client.new_round(**settings if difficulty else {})

    async def perform(self, command: LiveCommand) -> str | None:
        client = self._client
        with _declining():
            match command:
                case Say() if self.watching:
                    raise Declined("The chat is the players'. A watcher can react.")
                case Say(text):
                    await client.say(text)
                case React(emoji):
                    await client.react(emoji)
                case Start():
                    await client.start()
                case Finish():
                    await client.finish()
                case ChangeTeam():
                    await self._change_team(command)
                case Knock(name):
                    self._start_knocking(name or self._name or "")
                case Answer():
                    return await self._answer(command)
                case Publish():
                    await client.publish()
                    return "Your names and time are in the day's table."
        return None

    async def changed(self) -> None:
        """Also returns now and then, since a stun, a countdown and a reaction end unannounced."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                await self._changed.wait()
        self._changed.clear()
        if self._reader.done():
            self._reader.result()

    def _others_are_playing(self) -> bool:
        board = self._client.board
        people = {player.id for player in board.players if not player.bot} - {self._client.player}
        under_way = board.status == "ongoing" and board.started_at is not None
        return under_way and not people.isdisjoint(board.presence.online)

    async def _change_team(self, command: ChangeTeam) -> None:
        """Join a team before the start. From outside a race, look at a team's board."""
        client, board = self._client, self._client.board
        if board.race is None:
            raise Declined("This round is no race, so it has no teams.")
        own = board.team_of(client.player)
        joins = not self.watching and board.status == "ongoing" and (own or not board.started_at)
        teams, current = [one.team for one in board.race.boards], own if joins else board.race.team
        team = command.team
        if team == "next":
            team = next((one for one in teams if one > (current or 0)), teams[0])
        if joins:
            await client.team(team)
        elif own:
            raise Declined("The race is over. Teams can change once the next one is dealt.")
        elif board.race.team is None:
            raise Declined("The boards stay hidden until the race ends.")
        elif team not in teams:
            raise Declined(f"The teams in this race are {', '.join(map(str, teams))}.")
        else:
            await client.show_team(team)

    def _start_knocking(self, name: str) -> None:
        async def knock() -> None:
            try:
                await self._client.knock(name)
            except ClientError as error:
                self._knock_refusal = str(error)

        if not self.watching:
            raise Declined("You have a seat already.")
        if self._knock and not self._knock.done():
            raise Declined("You are in the queue already.")
        self._knock_refusal = None
        self._knock = asyncio.create_task(knock())

    async def _answer(self, command: Answer) -> str:
        """The first in the queue, or the first of that name."""
        if self._client.role != "host":
            raise Declined("Only the host can do that.")
        wanted = command.name.casefold()
        knock = next(
            (k for k in self._client.board.knocks if wanted in ("", k.name.casefold())), None
        )
        if knock is None:
            who = f"Nobody called {quote(command.name)}" if wanted else "Nobody"
            raise Declined(f"{who} is asking for a seat.")
        await (self._client.admit if command.admit else self._client.decline)(knock.knock)
        return f"{knock.name} {'has a seat' if command.admit else 'was turned down'}."

    async def _read_updates(self) -> None:
        try:
            async for update in self._client.updates():
                if update.reactions:
                    self._reactions.append((time.monotonic(), update.reactions))
                elif update.kind == "snapshot":
                    self._knock_refusal = None
                self._changed.set()
        finally:
            self._changed.set()

    async def _share_cursor(self) -> None:
        """A held arrow key repeats faster than anyone needs to be told."""
        while await self._cursor_moved.wait():
            self._cursor_moved.clear()
            await self._client.point(*self._cursor)
            await asyncio.sleep(POINT_SECONDS)


def _out_at(race: Race | None) -> int | None:
    """When the team whose board is shown lost its last life."""
    if race is None:
        return None
    return next((one.out_at for one in race.boards if one.team == race.team), None)


@contextlib.contextmanager
def _declining() -> Iterator[None]:
    """Play goes on after any error but `Closed`."""
    try:
        yield
    except (Refused, OutcomeUnknown, Unreachable) as error:
        raise Declined(str(error)) from error
