"""Adds a run's measurements up to a report, with warnings of what may have distorted them."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from cosweep.loadtest.counters import Counters
from cosweep.loadtest.ipc import Played
from cosweep.loadtest.plan import Plan
from cosweep.loadtest.report.model import Latency, Report, ReportWarning, Run, Server, TimelinePoint
from cosweep.loadtest.violations import CHECKS, LostMove, Violation

SATURATED = 0.85  # of one CPU, which is all that a worker process can use
LATE_MS = 5
EXAMPLES = 5  # of violations of each check


@dataclass
class Measurements:
    """What a run gathers as it goes. An interrupted one may leave any of it empty."""

    run: Run = field(default_factory=Run.now)
    servers: list[Server] = field(default_factory=list)
    total: Counters = field(default_factory=Counters)
    timeline: list[TimelinePoint] = field(default_factory=list)
    workers: list[Played] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)
    lost: list[LostMove] = field(default_factory=list)
    useful: int | None = None  # reveals, if every final board was read
    requests_limited: bool = False
    checked: bool = False
    interrupted: bool = False

    @property
    def seconds(self) -> float:
        last_tick = self.timeline[-1].at if self.timeline else 0
        return max((played.seconds for played in self.workers), default=last_tick)

    @property
    def busiest(self) -> float:
        return max((played.busy for played in self.workers), default=0)

    @property
    def unsent(self) -> int:
        return sum(played.unsent for played in self.workers)


def summarise(plan: Plan, measured: Measurements) -> Report:
    total, seconds, servers = measured.total, measured.seconds, measured.servers
    # A lost connection's reveals may be on the board without an ack.
    useful = None if measured.useful is None else min(measured.useful, total.reveals)
    harmless = None if useful is None else max(0, total.reveals - useful - len(measured.lost))
    received = [each for played in measured.workers for each in played.received]
    by_check = {c: [each for each in measured.violations if each.check == c] for c in CHECKS}
    return Report(
        consistent=measured.checked and not measured.violations,
        interrupted=measured.interrupted,
        checked=measured.checked,
        commands=total.accepted + total.refused,
        commands_per_second=round(total.accepted / seconds, 1) if seconds else 0,
        seconds=round(seconds, 3),
        useful_reveals=useful,
        harmless_reveals=harmless,
        flags=total.flags,
        chords=total.chords,
        cursors=total.cursors,
        new_rounds=total.new_rounds,
        errors=dict(Counter(total.errors).most_common()),
        unsent=measured.unsent,
        latency_ms=Latency.of(total),
        window_bytes_per_second=round(median(received) / seconds) if received else None,
        generator_cpu=round(measured.busiest, 2),
        reconnects=total.offline.count,
        stopped_seconds=round(max(total.offline.longest, total.to_ack.longest), 3),
        lost_moves=len(measured.lost),
        server=servers[0].server if servers else "",
        store=servers[0].store if servers else None,
        servers=servers,
        plan=plan,
        run=measured.run,
        warnings=_warnings(plan, measured),
        checks={check: len(violations) for check, violations in by_check.items()},
        breaches=[each for violations in by_check.values() for each in violations[:EXAMPLES]],
        lost=measured.lost,
        timeline=measured.timeline,
    )


def _warnings(plan: Plan, measured: Measurements) -> list[ReportWarning]:
    total, warnings = measured.total, []
    late, acks = total.lateness.percentiles(), total.to_ack.percentiles()
    if measured.busiest >= SATURATED:
        message = (
            f"The generator was the bottleneck: a process was {measured.busiest:.0%} busy, so the"
            " server may be faster than this. Add --processes, or run from another machine."
        )
        warnings.append(ReportWarning("generator", message))
    elif late and acks and late.p99 >= max(LATE_MS, acks.p99 / 2):
        message = (
            f"The generator was the bottleneck: it sent up to {late.p99:.0f} ms late (p99), which"
            " counts as latency. Add --processes, or give it a quieter machine."
        )
        warnings.append(ReportWarning("generator", message))
    if refused := total.errors.get("rate_limited"):
        message = (
            f"The server's rate limits were the bottleneck: they refused {refused:,} commands."
            " To measure the server itself, start it with --no-rate-limits."
        )
        warnings.append(ReportWarning("rate_limits", message))
    elif measured.requests_limited:
        message = "The server's rate limits slowed the setting up or the checks, but not the play."
        warnings.append(ReportWarning("rate_limits", message))
    if plan.rate and measured.unsent > plan.rate * plan.duration / 100:
        message = (
            f"The run fell behind --rate: {measured.unsent:,} commands were due but never sent,"
            " and are missing from the latencies. Lower it, or if rounds are short, use a"
            " larger board."
        )
        warnings.append(ReportWarning("behind", message))
    return warnings
