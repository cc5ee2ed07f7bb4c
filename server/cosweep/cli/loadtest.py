"""`cosweep loadtest`"""

import contextlib
import os
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

CHECK_FAILED, CANNOT_RUN, INTERRUPTED = 1, 2, 130
MINE_SHARE = 0.2

_STOP_SIGNALS = [sig for sig in signal.Signals if sig.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def loadtest(
    server_url: Annotated[
        str | None,
        Argument(
            metavar="SERVER_URL", help="A server that you may load. Without one, it starts its own."
        ),
    ] = None,
    games: Annotated[int, Option(metavar="N", help="Games played at once.")] = 2,
    players: Annotated[int, Option(metavar="N", help="Players in each game.")] = 8,
    watchers: Annotated[int, Option(metavar="N", help="Watchers of each game.")] = 2,
    duration: Annotated[float, Option(metavar="S", help="Seconds of play.")] = 10,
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
    json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report with plots over time.")
    ] = None,
) -> None:
    """Send concurrent reveals to a server, measure them, and check that every client agrees.

    Exits with 1 if a check fails, and with 2 if the test could not be run.
    """
    # Imported here, so that `cosweep --help` stays quick.
    import msgspec

    from cosweep.client import BadLink, links
    from cosweep.loadtest.plan import LoadError, Plan
    from cosweep.loadtest.report import page, terminal
    from cosweep.loadtest.run import run

    if server_url is not None and redis_url is not None:
        _fail("--redis-url is for the test's own server. Give it or SERVER_URL, not both.")
    if html is not None:
        _check_writable(html)
    try:
        url = None if server_url is None else links.server_url(server_url)
        plan = Plan(
            games=games,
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
        )
        with _stopped_by_signals(), terminal.LiveProgress(duration) as progress:
            report = run(plan, url, redis_url, progress)
    except (BadLink, LoadError) as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"The test could not go on: {error}")
    except KeyboardInterrupt:
        _fail("Stopped before the end, so there is no report.", INTERRUPTED)

    if json:
        typer.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        terminal.print_report(report)
    terminal.print_warnings(report)
    if html is not None:
        try:
            html.write_text(page.render(report), encoding="utf-8")
        except OSError as error:
            _fail(
                f"Cannot write {html}: {error.strerror}.",
                CHECK_FAILED if report.breaches else CANNOT_RUN,
            )
    if not report.consistent:
        raise typer.Exit(CHECK_FAILED)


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


@contextlib.contextmanager
def _stopped_by_signals() -> Iterator[None]:
    """The first signal unwinds the run. Later ones are ignored, so that it can clean up."""

    def stop(*_: object) -> None:
        for sig in before:
            signal.signal(sig, signal.SIG_IGN)
        raise KeyboardInterrupt

    # One that is ignored already, as under `nohup`, stays so.
    heeded = [sig for sig in _STOP_SIGNALS if signal.getsignal(sig) != signal.SIG_IGN]
    before = {sig: signal.signal(sig, stop) for sig in heeded}
    try:
        yield
    finally:
        for sig, handler in before.items():
            signal.signal(sig, handler)
