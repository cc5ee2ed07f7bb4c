"""Every command and signal: who may send it, which rate it counts against, and its handler.

A new command is a struct in the protocol, a handler in this folder, and a row here. A handler
keeps nothing: what must be remembered between messages belongs to the log or to a feature.

A row has the costs that the game's state tells in advance. Dealing a board is charged where that
turns out to be needed: in `rounds.new_round` and `MineLayer.draw`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from cosweep import protocol
from cosweep.core.errors import Forbidden, Refusal
from cosweep.game.state import GameState
from cosweep.live.commands import (
    audience,
    hints,
    hosting,
    join,
    moves,
    pointing,
    races,
    rounds,
    talking,
)
from cosweep.live.commands.publish import publish
from cosweep.live.fanout.connection import Connection
from cosweep.live.features.crowd import PlayBallot
from cosweep.live.room import Room
from cosweep.protocol import Role
from cosweep.runtime import costs

Rate = Literal[
    "commands",
    "controls",
    "cursors",
    "pings",
    "hints",
    "reactions",
    "votes",
    "relayed_votes",
    "knocks",
]

ANYONE: frozenset[Role] = frozenset({"host", "player", "watcher"})
PLAYERS: frozenset[Role] = frozenset({"host", "player"})
HOSTS: frozenset[Role] = frozenset({"host"})
WATCHERS: frozenset[Role] = frozenset({"watcher"})


@dataclass(frozen=True, slots=True)
class CommandRow:
    """The actor awaits `handler` on a state that is up to date. It raises its refusal."""

    roles: frozenset[Role]
    rate: Rate
    handler: Callable[[Room, Connection, Any], Awaitable[None]] | None
    """None for moves, which `moves.play` takes in batches."""
    grows_round: bool = True
    """Whether it adds to this round's log, and so is refused when that is full."""
    cost: Callable[[GameState], float] | None = None
    """The work of telling everyone, which the session charges before the actor sees the command."""
    uses: Callable[[GameState], float] | None = None
    """How much of its rate it takes, if not one use."""
    address_uses: Callable[[GameState], float] | None = None
    """And how much more of its address's."""


@dataclass(frozen=True, slots=True)
class SignalRow:
    """The session calls `handler` at once, on a loaded room. It must not block or refuse."""

    roles: frozenset[Role]
    rate: Rate
    handler: Callable[[Room, Connection, Any], None]
    host_rate: Rate | None = None

    def rate_for(self, role: Role | None) -> Rate:
        return self.host_rate if self.host_rate and role == "host" else self.rate


COMMANDS: dict[type, CommandRow] = {
    protocol.Reveal: CommandRow(PLAYERS, "commands", None),
    protocol.Flag: CommandRow(PLAYERS, "commands", None),
    protocol.Chord: CommandRow(PLAYERS, "commands", None),
    protocol.Hint: CommandRow(
        PLAYERS, "hints", hints.hint, uses=costs.hint_uses, address_uses=costs.more_hint_uses
    ),
    protocol.NewRound: CommandRow(PLAYERS, "controls", rounds.new_round, grows_round=False),
    protocol.Start: CommandRow(PLAYERS, "controls", races.start, cost=costs.roster_change),
    protocol.Finish: CommandRow(PLAYERS, "controls", races.finish, cost=costs.reconfiguration),
    protocol.Team: CommandRow(PLAYERS, "controls", races.team, cost=costs.team_change),
    protocol.Say: CommandRow(PLAYERS, "controls", talking.say, grows_round=False),
    protocol.Rename: CommandRow(PLAYERS, "controls", join.rename, cost=costs.roster_change),
    protocol.Configure: CommandRow(
        HOSTS, "controls", hosting.configure, cost=costs.reconfiguration
    ),
    protocol.Lock: CommandRow(HOSTS, "controls", hosting.lock, cost=costs.roster_change),
    protocol.Remove: CommandRow(HOSTS, "controls", hosting.remove, cost=costs.roster_change),
    protocol.NewInvite: CommandRow(HOSTS, "controls", hosting.new_invite, cost=costs.roster_change),
    protocol.AddBot: CommandRow(HOSTS, "controls", hosting.add_bot, cost=costs.roster_change),
    protocol.Publish: CommandRow(HOSTS, "controls", publish, grows_round=False),
    protocol.Admit: CommandRow(HOSTS, "controls", audience.admit, cost=costs.roster_change),
    protocol.Decline: CommandRow(HOSTS, "controls", audience.decline, grows_round=False),
    # The crowd's own, which minds a full log by itself. No socket can send it.
    PlayBallot: CommandRow(PLAYERS, "commands", audience.play_ballot, grows_round=False),
}

SIGNALS: dict[type, SignalRow] = {
    protocol.Cursor: SignalRow(PLAYERS, "cursors", pointing.cursor),
    protocol.Idle: SignalRow(PLAYERS, "cursors", pointing.idle),
    protocol.Ping: SignalRow(PLAYERS, "pings", pointing.ping),
    protocol.React: SignalRow(ANYONE, "reactions", talking.react),
    protocol.Vote: SignalRow(WATCHERS | HOSTS, "votes", audience.vote, host_rate="relayed_votes"),
    protocol.Knock: SignalRow(WATCHERS, "knocks", audience.knock),
}


async def handle_command(room: Room, connection: Connection, command: protocol.Command) -> None:
    """Run one command that is not a move. Raises its refusal, or `NotReady`."""
    row = COMMANDS[type(command)]
    if connection.role not in row.roles:
        if connection.role in PLAYERS:
            raise Forbidden("Only the host can do that.")
        raise Forbidden(*moves.WATCHING.args)
    await room.journal.catch_up()
    if row.grows_round and (full := room.full_log(leeway=2)):
        raise full
    assert row.handler is not None
    try:
        await row.handler(room, connection, command)
    except Refusal:
        connection.prepared = None
        raise
    connection.prepared = None


def handle_signal(room: Room, connection: Connection, signal: protocol.Signal) -> None:
    """Signals promise nothing, so one that cannot be used is dropped without a word."""
    row = SIGNALS[type(signal)]
    if room.loaded and connection.role in row.roles:
        row.handler(room, connection, signal)
