"""The load test in a terminal: progress while it runs, then its report."""

from typing import Self

from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn
from rich.table import Table
from rich.text import Text

from cosweep.core.text import printable
from cosweep.loadtest.report import tables, text
from cosweep.loadtest.report.model import RampStep, Report, TimelinePoint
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
        self._logged_at = 0.0

    def step(self, step: RampStep) -> None:
        self._console.out(text.ramp_step(step), highlight=False)

    def point(self, point: TimelinePoint) -> None:
        figures = f"{point.at:.1f} s  {point.commands_per_second:,.0f} commands/s"
        if acks := point.latency_ms.ack:
            figures += f"  p99 {text.milliseconds(acks.p99)} ms"
        if point.errors_per_second:
            figures += f"  {point.errors_per_second:,.0f} errors/s"
        self._bar.update(self._task, total=self._duration, completed=point.at, figures=figures)
        due = not self._logged_at or point.at - self._logged_at >= self._duration / LOG_LINES
        if self._bar.disable and due:
            self._logged_at = point.at
            self._console.out(figures, highlight=False)


def print_report(report: Report) -> None:
    console = Console(highlight=False)
    for facts in (text.setting(report), text.results(report)):
        for label, value in facts:
            line = Text.assemble((label.ljust(LABEL_WIDTH), "bold"), printable(value, " "))
            console.print(line, soft_wrap=True)
        console.print()
    for table in tables.of(report):
        console.print(_table(table))
        if table.note:
            console.print(Text(printable(table.note, " "), "yellow"), soft_wrap=True)
        console.print()
    if report.checked:
        _print_checks(console, report)
    console.print(f"{text.verdict(report)}.", style="green" if text.passed(report) else "bold red")


def print_warnings(report: Report) -> None:
    console = Console(stderr=True, highlight=False)
    for warning in report.warnings:
        line = Text.assemble(("Warning: ", "bold yellow"), warning.message)
        console.print(line, soft_wrap=True)


def _print_checks(console: Console, report: Report) -> None:
    # A pipe on Windows may have an encoding without the ticks.
    kept, broken = ("✓", "✗") if console.encoding.startswith("utf") else ("+", "x")
    for check in CHECKS:
        mark = (broken, "bold red") if report.checks[check] else (kept, "green")
        console.print(Text.assemble(mark, " ", text.check_label(report, check)))
        for example in text.examples(report, check):
            console.print(Padding.indent(Text(printable(example, " ")), 4))
    if not report.consistent:
        console.print(text.AFTER_A_VIOLATION)
    console.print()


def _table(content: tables.Table) -> Table:
    table = Table(box=None, pad_edge=False)
    label, *headings = (Text(printable(each, " ")) for each in content.headings)
    table.add_column(label, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", min_width=6, no_wrap=True)
    for row in content.rows:
        style = {"missed": "red", "knee": "bold green"}.get(row[-1])
        table.add_row(*(Text(printable(cell, " ")) for cell in row), style=style)
    return table
