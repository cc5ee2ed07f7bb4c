"""A report's figures as labelled text, for the terminal and the HTML page alike."""

from cosweep.loadtest.report.summary import Report
from cosweep.loadtest.violations import Check

PERCENTILES = ("p50", "p95", "p99", "max")
AFTER_A_VIOLATION = "A client stops at its first violation, so the other checks say nothing of it."
_STORES = {"redis": "Redis", "sqlite": "SQLite"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def milliseconds(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def setting(report: Report) -> list[tuple[str, str]]:
    plan = report.plan
    store = f", on {_STORES.get(report.store, report.store)}" if report.store else ""
    clients = f"{counted(plan.players, 'player')} and {counted(plan.watchers, 'watcher')}"
    pace = f"{plan.rate:,.10g} commands/s" if plan.rate else "closed loop"
    fight = ", all fighting over the same cells" if plan.fight else ""
    return [
        ("Server", report.server + store),
        ("Games", f"{plan.games:,}, {'each ' if plan.games > 1 else ''}with {clients}"),
        ("Board", f"{plan.rows}×{plan.cols}, {counted(plan.mines, 'mine')}"),
        ("Load", f"{pace} for {plan.duration:g} s{fight}"),
    ]


def results(report: Report) -> list[tuple[str, str]]:
    reveals = "unknown without the final boards"
    if report.useful_reveals is not None:
        reveals = f"{report.useful_reveals:,} opened cells, {report.harmless_reveals:,} harmless"
    errors = ", ".join(f"{count:,} {code}" for code, count in report.errors.items())
    return [
        ("Throughput", f"{report.commands_per_second:,.0f} commands/s accepted"),
        ("Commands", f"{report.commands:,} settled in {report.seconds:.1f} s"),
        ("Reveals", reveals),
        ("New rounds", f"{report.new_rounds:,}"),
        ("Errors", errors or "none"),
        ("Worker", f"{report.generator_cpu:.0%} of a CPU in its busiest process"),
    ]


def latencies(report: Report) -> list[tuple[str, list[str]]]:
    measured = {"To the ack": report.latency_ms.ack, "To watchers": report.latency_ms.watchers}
    return [
        (label, [milliseconds(getattr(figures, name)) for name in PERCENTILES])
        for label, figures in measured.items()
        if figures
    ]


def examples(report: Report, check: Check) -> list[str]:
    lines = [f"{each.client}: {each.detail}" for each in report.breaches if each.check == check]
    if more := report.checks[check] - len(lines):
        lines.append(f"and {more:,} more")
    return lines


def verdict(report: Report) -> str:
    return "Consistent" if report.consistent else "Not consistent"
