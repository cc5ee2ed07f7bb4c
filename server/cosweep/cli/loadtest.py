"""`cosweep loadtest`"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from cosweep.loadtest.report.model import Report

CHECK_FAILED, CANNOT_RUN, THRESHOLD_MISSED, INTERRUPTED = 1, 2, 3, 130
MINE_SHARE = 0.2
MAX_SERVERS = 64
MAX_REGRESSION = 1_000_000


def loadtest(
    server_urls: Annotated[
        list[str] | None,
        Argument(
            metavar="[SERVER_URL]...",
            help="Servers that you may load, which share a store. Without any, it starts its own.",
        ),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="Games played at once.")] = 2,
    players: Annotated[int, Option(metavar="N", help="Players in each game.")] = 8,
    watchers: Annotated[int, Option(metavar="N", help="Watchers of each game.")] = 2,
    duration: Annotated[float, Option(metavar="S", help="Seconds of play.")] = 10,
    warmup: Annotated[
        float, Option(metavar="S", help="Seconds to play first, which are not measured.")
    ] = 0,
    rate: Annotated[
        float | None,
        Option(
            metavar="N",
            help="Commands a second, over all games. Without it, each player sends the next"
            " as soon as the last is settled.",
        ),
    ] = None,
    fight: Annotated[
        bool, Option("--fight", help="All players of a game go for the same cells.")
    ] = False,
    mix: Annotated[
        bool, Option("--mix", help="Players also flag, chord and move their cursors.")
    ] = False,
    world: Annotated[
        bool,
        Option("--world", help="Dig the server's world by logic, and not games. That changes it."),
    ] = False,
    yes: Annotated[
        bool, Option("--yes", help="With --world: go ahead on a server or a Redis that you name.")
    ] = False,
    rows: Annotated[int, Option(metavar="R", help="Rows of each board.")] = 100,
    cols: Annotated[int, Option(metavar="C", help="Columns of each board.")] = 100,
    mines: Annotated[
        int | None, Option(metavar="M", help="Mines on each board; by default a fifth of it.")
    ] = None,
    processes: Annotated[int, Option(metavar="N", help="Processes that generate the load.")] = 1,
    timeout: Annotated[
        float, Option(metavar="S", help="Seconds to wait at the end for late answers.")
    ] = 10,
    redis_url: Annotated[
        str | None,
        Option(metavar="U", help="Run the test's own server on this Redis, and not on SQLite."),
    ] = None,
    max_p99: Annotated[
        float | None, Option(metavar="MS", help="Exit with 3 if the ack's p99 is higher.")
    ] = None,
    min_rate: Annotated[
        float | None,
        Option(metavar="N", help="Exit with 3 if fewer commands a second are accepted."),
    ] = None,
    max_errors: Annotated[
        int | None, Option(metavar="N", help="Exit with 3 if more commands are refused.")
    ] = None,
    ramp: Annotated[
        bool,
        Option(
            "--ramp",
            help="Find the highest rate that holds --max-p99 (100 by default), in steps of"
            " --duration, starting at --rate.",
        ),
    ] = False,
    reconnect: Annotated[
        bool,
        Option(
            "--reconnect",
            help="Clients come back after a close, and the report names each acknowledged move"
            " that was lost.",
        ),
    ] = False,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="Set an earlier --json report beside this one.")
    ] = None,
    max_regression: Annotated[
        float | None,
        Option(
            metavar="PERCENT",
            help="Exit with 3 if the rate is this much lower than in --baseline, or the ack's p99"
            " this much higher and by over 1 ms.",
        ),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report with plots over time.")
    ] = None,
) -> None:
    """Send concurrent moves to a server, measure them, and check that every client agrees.

    Exits with 1 if a check fails, with 2 if the test could not be run, and with 3 if it misses a
    threshold. Ctrl-C ends it early, with its reports.
    """
    # Imported here, so that `cosweep --help` stays quick.
    from cosweep.client import BadLink, links
    from cosweep.loadtest.interrupt import Interrupt
    from cosweep.loadtest.plan import LoadError, Plan, check_range
    from cosweep.loadtest.ramp import find_capacity
    from cosweep.loadtest.report import baseline as baselines
    from cosweep.loadtest.report.terminal import LiveProgress
    from cosweep.loadtest.run import LoadTest
    from cosweep.loadtest.thresholds import Thresholds

    if server_urls and redis_url is not None:
        _fail("--redis-url is for the test's own server. Give it or SERVER_URL, not both.")
    if len(server_urls or []) > MAX_SERVERS:
        _fail(f"Give at most {MAX_SERVERS} servers.")
    if max_regression is not None and baseline is None:
        _fail("--max-regression needs --baseline, the report to compare with.")
    if world:
        _announce_digging(bool(server_urls or redis_url), yes)
    if html is not None:
        _check_writable(html)
    with Interrupt().listening() as interrupt:
        try:
            urls = list(dict.fromkeys(map(links.server_url, server_urls or [])))
            plan = Plan(
                games=1 if world else games,
                players=players,
                watchers=watchers,
                rows=rows,
                cols=cols,
                mines=int(rows * cols * MINE_SHARE) if mines is None else mines,
                duration=duration,
                rate=rate,
                fight=fight,
                processes=processes,
                timeout=timeout,
                reconnect=reconnect,
                mix=mix,
                warmup=warmup,
                world=world,
            )
            thresholds = Thresholds(max_p99, min_rate, max_errors)
            check_range("max-regression", max_regression or 0, 0, MAX_REGRESSION)
            earlier = baseline and baselines.read(baseline)
            progress = LiveProgress(duration)
            with progress, LoadTest(urls, redis_url, progress, interrupt) as test:
                if ramp:
                    report = find_capacity(plan, thresholds, test.run, progress.step)
                else:
                    report = test.run(plan)
                    report.thresholds = thresholds.judge(report)
        except (BadLink, LoadError) as error:
            _fail(str(error))
        except OSError as error:
            _fail(f"The test could not go on: {error}")
        if baseline and earlier:
            report.baseline = baselines.compare(baseline, earlier, report)
            if max_regression is not None:
                report.thresholds.append(baselines.judge(report.baseline, max_regression))
        _write_reports(report, json, html)
    if status := _exit_status(report):
        raise typer.Exit(status)


def _announce_digging(named: bool, agreed: bool) -> None:
    whose = "the world of that store, for good" if named else "the world of its own server"
    warning = f"This test will change {whose}: it takes seats, digs cells and joins the leaders."
    if named and not agreed:
        _fail(f"{warning} Add --yes to go ahead.")
    typer.echo(warning, err=True)


def _write_reports(report: "Report", json: bool, html: Path | None) -> None:
    import msgspec

    from cosweep.loadtest.report import page, terminal

    try:
        if json:
            typer.echo(msgspec.json.format(msgspec.json.encode(report)))
        else:
            terminal.print_report(report)
        terminal.print_warnings(report)
    finally:  # Ctrl-C also ends the reader of a pipe, and a hangup the terminal
        try:
            if html is not None:
                html.write_text(page.render(report), encoding="utf-8")
        except OSError as error:
            _fail(f"Cannot write {html}: {error.strerror}.", _exit_status(report) or CANNOT_RUN)


def _exit_status(report: "Report") -> int:
    if report.interrupted:
        return INTERRUPTED
    if not report.consistent:
        return CHECK_FAILED
    return THRESHOLD_MISSED if report.missed_a_threshold else 0


def _fail(message: str, status: int = CANNOT_RUN) -> NoReturn:
    failure = typer.TyperException(message)
    failure.exit_code = status
    raise failure


def _check_writable(path: Path) -> None:
    """Now, and not after an hour's run."""
    if path.is_dir():
        _fail(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        _fail(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        _fail(f"Cannot write {path}: permission denied.")
