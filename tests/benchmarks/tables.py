"""A scenario's runs as Markdown. `runs` holds each row's figures, once for each repeat."""

from statistics import median

HEADINGS = {
    "bytecodes": "bytecodes",
    "websocket": "WebSocket",
    "actor": "session, actor, journal",
    "redis": "Redis client, asyncio",
    "rules": "rules",
    "fanout": "fan-out",
    "metrics": "metrics",
    "commands": "commands",
    "rate": "commands/s",
    "players_p50": "players' p50, ms",
    "players_p99": "players' p99, ms",
    "players_max": "longest wait, ms",
    "watchers_p50": "watchers' p50, ms",
    "watchers_p99": "watchers' p99, ms",
    "votes_p50": "a vote to all, p50, ms",
    "votes_max": "a vote to all, longest, ms",
    "cpu": "CPU, s",
    "cpu_each": "CPU a command, µs",
    "redis_each": "of that Redis, µs",
    "generator_each": "generator, µs",
    "server_busy": "server busy, %",
    "generator_busy": "generator busy, %",
    "memory": "memory gained, MiB",
    "each": "KiB a further connection",
    "resident": "MiB in all",
    "opened": "cells opened",
    "engine": "Cosweep, ms",
    "queue": "queue fill, ms",
}
SATURATED = 90  # % of a core


def number(value):
    size = abs(value)
    return f"{value:,.{0 if size >= 100 or not size else 1 if size >= 10 else 2}f}"


def markdown(headings, rows):
    rule = ["---", *["---:"] * (len(headings) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, rule, *rows))


def render(scenario, runs):
    """A section of docs/benchmarks.md."""
    rows = [
        [scenario.rows[name].title, *(_median(repeats, key) for key in scenario.columns)]
        for name, repeats in runs.items()
    ]
    parts = [f"### {scenario.title}", markdown(["", *map(HEADINGS.get, scenario.columns)], rows)]
    notes = [_describe(*each) for each in _measured(scenario, runs)]
    for name, repeats in runs.items():
        notes += (f"{scenario.rows[name].title}: {caveat}" for caveat in _caveats(repeats))
    return "\n\n".join([*parts, "\n".join(f"- {note}" for note in notes)]).strip()


def verdicts(scenario, runs):
    """A line for each target, with whether it was met."""
    for target, middle, each in _measured(scenario, runs):
        if target.at_least is not None:
            bound, met = f"at least {target.at_least:g}", middle >= target.at_least
        else:
            bound, met = f"at most {target.at_most:g}", middle <= target.at_most
        yield f"{'met' if met else 'MISSED'}: {_describe(target, middle, each)}; wanted {bound}"


def _values(repeats, key):
    return [figures[key] for figures in repeats if key in figures]


def _median(repeats, key):
    return number(median(values)) if (values := _values(repeats, key)) else "–"


def _measured(scenario, runs):
    """Each target whose rows were run, with its figure from the medians and from each repeat."""

    def values(row, key):
        return _values(runs.get(row, []), key)

    for target in scenario.targets:
        above = values(*target.figure)
        below = values(*target.divided_by) if target.divided_by else [1] * len(above)
        if above and below and min(below) > 0:
            each = [a / b for a, b in zip(above, below, strict=False)]
            yield target, median(above) / median(below), each


def _describe(target, middle, each):
    spread = f" ({number(min(each))}–{number(max(each))})" if len(each) > 1 else ""
    return f"{target.title}: **{number(middle)}{'×' if target.divided_by else ''}**{spread}"


def _caveats(repeats):
    if failed := repeats.count({}):
        yield f"{failed} of {len(repeats)} runs failed."
    if any(_values(repeats, "unanswered")):
        yield "it fell behind, so its latencies are at least those shown."
    if (busy := _values(repeats, "generator_busy")) and median(busy) >= SATURATED:
        yield "the generator was saturated, so go by the CPU a command."
