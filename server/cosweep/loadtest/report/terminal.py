"""The load test in a terminal: progress while it runs, then its report."""

from typing import Self

from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn
from rich.table import Table
from rich.text import Text

from cosweep.core.text import printable
from cosweep.loadtest.report import text
from cosweep.loadtest.report.summary import Report, TimelinePoint
from cosweep.loadtest.violations import CHECKS

LABEL_WIDTH = 12
LOG_LINES = 10  # of progress, where there is no terminal to redraw


class LiveProgress:
    """On standard error: a bar in a terminal, and a few plain lines anywhere else."""

    def __init__(self, duration: float) -> None:
        self._duration = duration
        self._console = Console(stderr=True)
        self._logged_at = 0.0
        self._bar = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}"),
            BarColumn(bar_width=16),
            TextColumn("{task.fields[figures]}"),
            console=self._console,
            transient=True,
            disable=not self._console.is_interactive,
        )
        self._task = self._bar.add_task("Starting", total=None, figures="")

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def stage(self, doing: str) -> None:
        self._bar.reset(self._task, description=doing, figures="")

    def point(self, point: TimelinePoint) -> None:
        figures = f"{point.at:.1f} s  {point.commands_per_second:,.0f} commands/s"
        if acks := point.latency_ms.ack:
            figures += f"  p99 {text.milliseconds(acks.p99)} ms"
        if point.errors_per_second:
            figures += f"  {point.errors_per_second:,.0f} errors/s"
        self._bar.update(self._task, total=self._duration, completed=point.at, figures=figures)
        if self._bar.disable and point.at - self._logged_at >= self._duration / LOG_LINES:
            self._logged_at = point.at
            self._console.out(figures, highlight=False)


def print_report(report: Report) -> None:
    console = Console(highlight=False)
    for facts in (text.setting(report), text.results(report)):
        for label, value in facts:
            line = Text.assemble((label.ljust(LABEL_WIDTH), "bold"), printable(value, " "))
            console.print(line, soft_wrap=True)
        console.print()
    if rows := text.latencies(report):
        console.print(_latency_table(rows), "")
    # A pipe on Windows may have an encoding without the ticks.
    kept, broken = ("✓", "✗") if console.encoding.startswith("utf") else ("+", "x")
    for check, description in CHECKS.items():
        mark = (broken, "bold red") if report.checks[check] else (kept, "green")
        console.print(Text.assemble(mark, " ", description))
        for example in text.examples(report, check):
            console.print(Padding.indent(Text(printable(example, " ")), 4))
    if not report.consistent:
        console.print(text.AFTER_A_VIOLATION)
    console.print()
    console.print(f"{text.verdict(report)}.", style="green" if report.consistent else "bold red")


def print_warnings(report: Report) -> None:
    console = Console(stderr=True, highlight=False)
    for warning in report.warnings:
        line = Text.assemble(("Warning: ", "bold yellow"), warning.message)
        console.print(line, soft_wrap=True)


def _latency_table(rows: list[tuple[str, list[str]]]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Latency, ms")
    for name in text.PERCENTILES:
        table.add_column(name, justify="right", min_width=6)
    for label, figures in rows:
        table.add_row(label, *figures)
    return table
