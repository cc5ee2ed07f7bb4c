"""Measure Cosweep against its peers, and print Markdown tables. See docs/benchmarks.md."""

import argparse
import contextlib
import os
import shutil
import signal
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from cosweep.open_files import allow_many_sockets
from tests.benchmarks import profiling, tables
from tests.benchmarks.scenarios import SCENARIOS
from tests.benchmarks.servers import EVERY_SERVER, install_node_peers, pinned, running

MAX_SECONDS = 30  # the boards hold no more


@dataclass(frozen=True)
class Options:
    duration: float
    repeats: int
    servers: list[str] | None
    server_core: int
    profile: Path | None  # a folder, and for one run its file
    verbose: bool


def main():
    names, options, load_core = read_arguments()
    chosen = {name: rows for name in names if (rows := choose_rows(SCENARIOS[name], options))}
    if not chosen:
        sys.exit("None of those scenarios runs any of those servers.")
    servers = {row.server for rows in chosen.values() for row in rows.values() if row.server}
    if any(EVERY_SERVER[server].uses_node for server in servers):
        install_node_peers()
    allow_many_sockets()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are ended
    with pinned(load_core):
        worked = [run_scenario(name, rows, options) for name, rows in chosen.items()]
    sys.exit(not all(worked))


def read_arguments():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)}; by default all")
    add("--duration", type=float, default=4, metavar="S", help="measured seconds in each run (4)")
    add("--repeats", type=int, metavar="N", help="runs of each server (3; with --profile, 1)")
    add("--servers", metavar="A,B", help=f"only these: {', '.join(EVERY_SERVER)}")
    add("--profile", type=Path, metavar="DIR", help="sample Cosweep with py-spy; stacks go here")
    add("--verbose", action="store_true", help="list the bytecodes of each function")
    given = parser.parse_args()

    servers = given.servers.split(",") if given.servers else ["cosweep"] if given.profile else None
    repeats = given.repeats if given.repeats is not None else 1 if given.profile else 3
    for asked, known in ((given.scenarios, SCENARIOS), (servers or [], EVERY_SERVER)):
        if unknown := [name for name in asked if name not in known]:
            parser.error(f"{unknown[0]!r} is not one of {', '.join(known)}")
    if not (0.5 <= given.duration <= MAX_SECONDS and 1 <= repeats <= 100):
        parser.error(f"--duration must be 0.5 to {MAX_SECONDS}, and --repeats 1 to 100")
    if sys.platform != "linux" or len(cores := sorted(os.sched_getaffinity(0))) < 2:
        parser.error("the benchmarks need Linux and two cores")
    if not shutil.which("redis-server"):
        parser.error("redis-server is not on PATH")
    if given.profile:
        if not shutil.which("py-spy"):
            parser.error("--profile needs py-spy: uv run --with py-spy python -m tests.benchmarks")
        given.profile.mkdir(parents=True, exist_ok=True)
    options = Options(given.duration, repeats, servers, cores[0], given.profile, given.verbose)
    return given.scenarios or list(SCENARIOS), options, cores[1]


def choose_rows(scenario, options):
    return {
        name: row
        for name, row in scenario.rows.items()
        if ((row.server or "cosweep") in options.servers if options.servers else row.by_default)
    }


def run_scenario(name, rows, options):
    """Returns whether every run worked. A missed target is a result, not a failure."""
    scenario, runs, profiles = SCENARIOS[name], {row: [] for row in rows}, {}
    if options.profile:
        profiles = {row: options.profile / f"{name}-{row}.txt" for row in rows}
    # Each repeat visits every server, so that a slow spell of the machine falls on them all.
    for repeat in range(options.repeats):
        for row in list(rows)[:: -1 if repeat % 2 else 1]:
            print(f"{name} {repeat + 1}/{options.repeats} {row}:", end=" ", file=sys.stderr)
            figures = run_row(rows[row], replace(options, profile=profiles.get(row)))
            shown = (f"{k} {tables.number(figures[k])}" for k in scenario.columns if k in figures)
            print(", ".join(shown), file=sys.stderr)
            runs[row].append(figures)
    print(tables.render(scenario, runs), end="\n\n", flush=True)
    print(*tables.verdicts(scenario, runs), sep="\n", file=sys.stderr)
    for path in filter(Path.exists, profiles.values()):
        headings = [str(path), "own time", "with what it calls"]
        print(tables.markdown(headings, profiling.summary(path)), end="\n\n", flush=True)
    return all(all(repeats) for repeats in runs.values())


def run_row(row, options):
    sys.stderr.flush()
    try:
        if row.server is None:
            return row.trial(None, options)
        with running(EVERY_SERVER[row.server], options.server_core) as server:
            return row.trial(server, options)
    except OSError as error:
        print(f"failed: {error}", end="", file=sys.stderr)
        return {}


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
    sys.exit(130)
