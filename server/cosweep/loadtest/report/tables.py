"""A report's tables as rows of text, for the terminal and the HTML page alike."""

from pathlib import PurePath
from typing import Any, NamedTuple

from cosweep.loadtest.histogram import Percentiles
from cosweep.loadtest.report.model import Report, ServerMetrics
from cosweep.loadtest.report.text import counted, milliseconds

LOST_MOVES_SHOWN = 10
UNKNOWN = "-"
_NO_METRICS = (
    "A server has no figures if it restarted, or if its /metrics is closed."
    " If that needs a token, set COSWEEP_METRICS_TOKEN."
)
_NOISE = (
    "A change marked ~ is within the runs' own noise: the figure varied as much from step to step,"
    " or it is a latency that moved by 1 ms at most. Repeat a run before you trust the others."
)
_PERCENTILES = ("p50", "p95", "p99", "max")
_THRESHOLDS = {
    "max_p99": "Ack's p99 at most, ms",
    "min_rate": "Commands/s at least",
    "max_errors": "Errors at most",
    "max_regression": "Regression at most, %",
}
_FIGURES = {
    "capacity": "Capacity, commands/s",
    "commands_per_second": "Commands/s",
    **{f"ack_{name}": f"Ack {name}, ms" for name in _PERCENTILES},
    **{f"watchers_{name}": f"Watchers {name}, ms" for name in _PERCENTILES},
    "errors": "Errors",
    "stopped_seconds": "Longest stop, s",
    "server_cpu": "Server CPU",
    "generator_cpu": "Generator CPU",
}


class Table(NamedTuple):
    """The first cell of each row is its label. One without rows is left out."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


def of(report: Report) -> list[Table]:
    tables = (make(report) for make in (_ramp, _latency, _servers, _thresholds, _baseline, _lost))
    return [table for table in tables if table and table.rows]


def _latency(report: Report) -> Table:
    measured = {"To the ack": report.latency_ms.ack, "To watchers": report.latency_ms.watchers}
    rows = [[label, *_percentiles(each, *_PERCENTILES)] for label, each in measured.items() if each]
    return Table("Latency", ["Latency, ms", *_PERCENTILES], rows)


def _servers(report: Report) -> Table:
    headings = ["Server", "players", "watchers", "CPU", "lag, ms", "lag p99", "batch"]
    rows = [
        [each.server, f"{each.players:,}", f"{each.watchers:,}", *_metrics(each.metrics)]
        for each in report.servers
    ]
    unread = report.checked and not all(each.metrics for each in report.servers)
    return Table("Servers", headings, rows, _NO_METRICS if unread else "")


def _metrics(metrics: ServerMetrics | None) -> list[str]:
    metrics = metrics or ServerMetrics()
    lag = metrics.loop_lag_ms
    return [
        UNKNOWN if metrics.cpu is None else f"{metrics.cpu:.0%}",
        milliseconds(lag.mean) if lag else UNKNOWN,
        f"<{lag.p99:,g}" if lag and lag.p99 else UNKNOWN,
        UNKNOWN if metrics.batch_size is None else f"{metrics.batch_size:.1f}",
    ]


def _thresholds(report: Report) -> Table:
    rows = [
        [_THRESHOLDS[each.name], f"{each.limit:,.10g}", _number(each.value), _outcome(each.held)]
        for each in report.thresholds
    ]
    return Table("Thresholds", ["Threshold", "limit", "measured", "result"], rows)


def _ramp(report: Report) -> Table | None:
    if not report.ramp:
        return None
    rows = [
        [
            f"{step.rate:,.10g}",
            f"{step.commands_per_second:,.0f}",
            *_percentiles(step.latency_ms.ack, "p50", "p99"),
            f"{step.errors:,}",
            f"{step.generator_cpu:.0%}",
            "knee" if step.rate == report.ramp.knee else _outcome(step.held),
        ]
        for step in report.ramp.steps
    ]
    headings = ["Commands/s", "accepted", "p50, ms", "p99, ms", "errors", "generator", "result"]
    return Table("Ramp", headings, rows)


def _baseline(report: Report) -> Table | None:
    if not report.baseline:
        return None
    rows = []
    for each in report.baseline.figures:
        show = "{:.0%}".format if each.name.endswith("_cpu") else _number
        change = UNKNOWN if each.change is None else f"{each.change:+,.1%}"
        change = f"~ {change}" if each.within_noise else change
        rows.append([_FIGURES[each.name], show(each.before), show(each.now), change])
    differences = "; ".join(
        f"{each.name} was {_option(each.name, each.before)} and is {_option(each.name, each.now)}"
        for each in report.baseline.differences
    )
    notes = [f"The baseline had a different plan: {differences}."] if differences else []
    notes += [_NOISE] if any(each.within_noise for each in report.baseline.figures) else []
    note = " ".join(notes)
    return Table(
        "Baseline", [PurePath(report.baseline.file).name, "before", "now", "change"], rows, note
    )


def _lost(report: Report) -> Table:
    rows = [
        [each.client, each.game, *map(str, (each.round, each.row, each.col))]
        for each in report.lost[:LOST_MOVES_SHOWN]
    ]
    more = len(report.lost) - len(rows)
    note = f"And {counted(more, 'more move')}. --json lists them all." if more else ""
    return Table("Lost moves", ["Lost move of", "game id", "round", "row", "col"], rows, note)


def _percentiles(figures: Percentiles | None, *names: str) -> list[str]:
    return [milliseconds(getattr(figures, name)) if figures else UNKNOWN for name in names]


def _number(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    return f"{value:,.0f}" if value % 1 == 0 else milliseconds(value)


def _option(name: str, value: Any) -> str:
    if value is None:
        return "a closed loop" if name == "rate" else "unknown"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,.10g}" if isinstance(value, float) else str(value)


def _outcome(held: bool) -> str:
    return "held" if held else "missed"
