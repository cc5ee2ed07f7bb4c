"""What is measured, and the targets that Cosweep is held to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from tests.benchmarks import bytecodes, cascade, trials
from tests.benchmarks.servers import SCALED, SERVERS, TRACED
from tests.benchmarks.trials import Load


@dataclass(frozen=True)
class Row:
    """`trial` takes a running `server`, which may be None, and the options."""

    title: str
    server: str | None
    trial: Callable
    by_default: bool = True


@dataclass(frozen=True)
class Target:
    """A figure, or its ratio to another. Each is named by its row and its key."""

    title: str
    figure: tuple[str, str]
    divided_by: tuple[str, str] | None = None
    at_least: float | None = None
    at_most: float | None = None


@dataclass(frozen=True)
class Scenario:
    title: str
    rows: dict[str, Row]
    columns: list[str]
    targets: list[Target]


def _every_server(trial, *peers):
    """Cosweep and these peers run by default, and the others when they are named."""
    usual = ("cosweep", *peers)
    return {name: Row(s.title, name, trial, name in usual) for name, s in SERVERS.items()}


def _times_peer(what, key, peer, **bound):
    title = f"{what}, Cosweep ÷ {SERVERS[peer].title}"
    return Target(title, ("cosweep", key), (peer, key), **bound)


def _lower_than_colyseus(who, times):
    title, key = f"{who}' p99, default Colyseus ÷ Cosweep", f"{who}_p99"
    return Target(title, ("colyseus", key), ("cosweep", key), at_least=times)


HOT = Load(side=999, players=50)
AUDIENCE = Load(side=99, players=10, watchers=2000, rate=200)
GAMES = Load(side=30, games=500, players=4, rate=4000)
SOME_GAMES = Load(side=30, games=200, players=4, rate=1000)
VOTES = Load(side=99, players=10, watchers=10_000, rate=50)
SMALL_GAME = Load(side=300, players=4, rate=1000)
# All of it comes from one address, whose share is 256 sockets and 4,000 messages a second.
PEOPLE = Load(side=100, games=40, players=4, watchers=1, rate=1000)
MOVES_A_SECOND = 2000  # of the duration, in the shorter of the two rounds
ABOUT_TEN = 12  # a cost that is exactly linear measures on either side of 10
MINES = {"10": 10, "5%": 50_000, "9%": 90_000}

_RATE_PEERS = ("released", "socketio-storing", "socketio-batched")
_COSTS = ["cpu_each", "server_busy", "generator_busy"]
_PEOPLE = partial(trials.load_test, PEOPLE, mine_share=0.2)
_TENFOLD = {
    "watchers": (
        partial(trials.steady, replace(AUDIENCE, watchers=200)),
        partial(trials.steady, AUDIENCE),
    ),
    "games": (
        partial(trials.steady, replace(GAMES, games=50, rate=400)),
        partial(trials.steady, GAMES),
    ),
    "moves": (
        partial(trials.moves, HOT, MOVES_A_SECOND),
        partial(trials.moves, HOT, 10 * MOVES_A_SECOND),
    ),
}

SCENARIOS = {
    "bytecodes": Scenario(
        "The bytecodes of a lone reveal among four players",
        {name: Row(server.title, name, bytecodes.count) for name, server in TRACED.items()},
        ["bytecodes", *bytecodes.PARTS],
        [
            Target("limits off", ("traced", "bytecodes"), at_most=3300),
            Target("limits on", ("traced-limits", "bytecodes"), at_most=3600),
        ],
    ),
    "hot": Scenario(
        "One game of 999×999, 50 players in a closed loop",
        _every_server(partial(trials.steady, HOT), *_RATE_PEERS, "colyseus-1ms", "starlette"),
        ["rate", "players_p99", "cpu_each", "redis_each", "generator_each", *_COSTS[1:]],
        [
            _times_peer("commands/s", "rate", "released", at_least=1.15),
            _times_peer("commands/s", "rate", "socketio-storing", at_least=1.15),
            _times_peer("commands/s", "rate", "socketio-batched", at_least=0.6),
            _times_peer("commands/s", "rate", "colyseus-1ms", at_least=0.8),
            _times_peer("commands/s", "rate", "starlette", at_least=35),
        ],
    ),
    "busy-games": Scenario(
        "500 games of 4 players in a closed loop",
        _every_server(partial(trials.steady, replace(GAMES, rate=None)), *_RATE_PEERS),
        ["rate", "players_p99", "cpu_each", "redis_each", "generator_each", *_COSTS[1:]],
        [
            _times_peer("commands/s", "rate", "released", at_least=1.4),
            _times_peer("commands/s", "rate", "socketio-storing", at_least=0.75),
            _times_peer("commands/s", "rate", "socketio-batched", at_least=0.6),
        ],
    ),
    "audience": Scenario(
        "10 players, 200 commands/s, 2,000 watchers",
        _every_server(partial(trials.steady, AUDIENCE), "released", "colyseus", "socketio-storing"),
        ["players_p50", "players_p99", "watchers_p50", "watchers_p99", *_COSTS],
        [_lower_than_colyseus("players", 13), _lower_than_colyseus("watchers", 2.6)],
    ),
    "games": Scenario(
        "500 games of 4 players, 4,000 commands/s",
        _every_server(partial(trials.steady, GAMES), "released", "colyseus", "socketio-storing"),
        ["players_p50", "players_p99", *_COSTS],
        [_lower_than_colyseus("players", 5)],
    ),
    "scaling": Scenario(
        "200 games of 4 players, 1,000 commands/s, behind nginx",
        {
            name: Row(s.title, name, partial(trials.steady, SOME_GAMES))
            for name, s in SCALED.items()
        },
        ["cpu_each", "redis_each", "players_p50", "players_p99", "server_busy"],
        [Target("CPU, four routed ÷ one", ("four", "cpu_each"), ("one", "cpu_each"), at_most=1.3)],
    ),
    "votes": Scenario(
        "10 players, 50 commands/s, 10,000 watchers who each vote every 10 s",
        {"cosweep": Row("Cosweep", "cosweep", partial(trials.voting, VOTES))},
        [
            "players_p50",
            "players_p99",
            "watchers_p99",
            "votes_p50",
            "votes_max",
            "resident",
            *_COSTS[1:],
        ],
        [
            Target("players' p99, ms", ("cosweep", "players_p99"), at_most=25),
            Target("a vote to all, longest, ms", ("cosweep", "votes_max"), at_most=1500),
            Target("MiB in all", ("cosweep", "resident"), at_most=238),  # 250 MB
        ],
    ),
    "loadtest": Scenario(
        "The load test's own speed",
        {
            "bare": Row("the benchmarks' generator", "cosweep", partial(trials.steady, HOT)),
            "checking": Row("`cosweep loadtest`", "cosweep", partial(trials.load_test, HOT)),
        },
        ["rate", "generator_busy"],
        [
            Target(
                "commands/s, the second ÷ the first",
                ("checking", "rate"),
                ("bare", "rate"),
                at_least=0.6,
            )
        ],
    ),
    "mix": Scenario(
        "40 games of 4 players and a watcher, 1,000 commands/s",
        {
            "reveals": Row("reveals, limits off", "cosweep", _PEOPLE),
            "mix": Row("`--mix`, limits off", "cosweep", partial(_PEOPLE, flags=["--mix"])),
            "limits": Row("`--mix`, limits on", "limits", partial(_PEOPLE, flags=["--mix"])),
        },
        ["rate", "players_p50", "players_p99", *_COSTS[1:]],
        [Target("players' p99 with limits on, ms", ("limits", "players_p99"), at_most=25)],
    ),
    "memory": Scenario(
        "Memory, from 1,000 connections to 5,000",
        _every_server(partial(trials.connections, 1000, 4000), "colyseus", "socketio", "starlette"),
        ["each", "resident"],
        [_times_peer("memory a connection", "each", "socketio", at_most=0.8)],
    ),
    "cascade": Scenario(
        "The largest cascade at 1000×1000",
        {
            name: Row(f"{name} mines", None, lambda *_, mines=mines: cascade.measure(mines))
            for name, mines in MINES.items()
        },
        ["opened", "engine", "queue"],
        [
            Target(f"{name} mines, queue ÷ Cosweep", (name, "queue"), (name, "engine"), at_least=50)
            for name in ("10", "5%")
        ],
    ),
    **{
        f"tenfold-{what}": Scenario(
            f"Ten times the {what}",
            {
                "few": Row("a tenth", "cosweep", few),
                "many": Row(f"all the {what}", "cosweep", many),
            },
            ["commands", "cpu", "memory", "server_busy"],
            [
                Target(f"{name}, all ÷ a tenth", ("many", key), ("few", key), at_most=ABOUT_TEN)
                for name, key in (("CPU", "cpu"), ("memory", "memory"))
            ],
        )
        for what, (few, many) in _TENFOLD.items()
    },
    "stall": Scenario(
        "A game at 1,000 commands/s, while others open a million cells",
        {
            "alone": Row("alone", "cosweep", partial(trials.steady, SMALL_GAME)),
            **{
                name: Row(
                    f"beside {name} mines",
                    "cosweep",
                    partial(trials.beside_cascades, SMALL_GAME, MINES[name]),
                )
                for name in ("10", "5%")
            },
        },
        ["opened", "players_p50", "players_p99", "players_max"],
        [
            Target(f"longest wait beside {name} mines, ms", (name, "players_max"), at_most=50)
            for name in ("10", "5%")
        ],
    ),
}
