"""A report's figures as labelled text, for the terminal and the HTML page alike."""

from cosweep.loadtest.report.model import RampStep, Report
from cosweep.loadtest.violations import CHECKS, Check

AFTER_A_VIOLATION = "A client stops at its first violation, so the other checks say nothing of it."
NOT_CHECKED = "It was interrupted before the checks were made."
_STORES = {"redis": "Redis", "sqlite": "SQLite"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def milliseconds(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def setting(report: Report) -> list[tuple[str, str]]:
    plan, run = report.plan, report.run
    servers = ", ".join(each.server for each in report.servers) or "none was reached"
    store = f", on {_STORES.get(report.store, report.store)}" if report.store else ""
    clients = f"{counted(plan.players, 'player')} and {counted(plan.watchers, 'watcher')}"
    games = f"{plan.games:,}, {'each ' if plan.games > 1 else ''}with {clients}"
    pace = f"{plan.rate:,.10g} commands/s" if plan.rate else "closed loop"
    load = [f"{pace} for {plan.duration:g} s"]
    load += [f"after a warm-up of {plan.warmup:g} s"] if plan.warmup else []
    load += ["with flags, chords and cursors"] if plan.mix else []
    load += ["one step of a ramp"] if report.ramp else []
    load += ["all fighting over the same cells"] if plan.fight else []
    load += ["reconnecting"] if plan.reconnect else []
    return [
        ("Servers" if len(report.servers) > 1 else "Server", servers + store),
        ("World", clients) if plan.world else ("Games", games),
        ("Board", f"{plan.rows}×{plan.cols}, {counted(plan.mines, 'mine')}"),
        ("Load", ", ".join(load)),
        ("Started", run.started_at.replace("T", " ").replace("Z", " UTC")),
        ("From", f"Cosweep {run.version}, Python {run.python}, {run.machine}"),
    ]


def results(report: Report) -> list[tuple[str, str]]:
    reveals = "unknown without the final boards"
    if report.useful_reveals is not None:
        reveals = f"{report.useful_reveals:,} opened cells, {report.harmless_reveals:,} harmless"
    errors = ", ".join(f"{count:,} {code}" for code, count in report.errors.items())
    mixed = {"flag": report.flags, "chord": report.chords, "cursor": report.cursors}
    others = ", ".join(counted(count, noun) for noun, count in mixed.items())
    facts = [
        ("Throughput", f"{report.commands_per_second:,.0f} commands/s accepted"),
        ("Commands", f"{report.commands:,} settled in {report.seconds:.1f} s"),
        ("Reveals", reveals),
        *([("Others", others)] if report.plan.mix else []),
        ("New rounds", f"{report.new_rounds:,}"),
        ("Errors", errors or "none"),
    ]
    if report.plan.world:
        received = (report.window_bytes_per_second or 0) / 1000
        facts[2:-1] = [("Others", others), ("A window", f"receives {received:.1f} KB/s (median)")]
    if report.checked:
        facts.append(("Generator", f"{report.generator_cpu:.0%} of a CPU in its busiest process"))
    if report.plan.reconnect:
        stop = f"play stopped for {report.stopped_seconds:.2f} s at the longest"
        facts.append(("Reconnects", f"{report.reconnects:,}; {stop}"))
    if report.checked and (report.plan.reconnect or report.lost_moves):
        facts.append(("Lost moves", f"{report.lost_moves:,}" if report.lost_moves else "none"))
    return [("Capacity", _capacity(report)), *facts] if report.ramp else facts


def ramp_step(step: RampStep) -> str:
    acks = step.latency_ms.ack
    p99 = f", p99 {milliseconds(acks.p99)} ms" if acks else ""
    outcome = "held" if step.held else "missed"
    return (
        f"At {step.rate:,.10g} commands/s: {step.commands_per_second:,.0f} accepted{p99}, {outcome}"
    )


def check_label(report: Report, check: Check) -> str:
    if check == "connected" and report.plan.reconnect:
        return "Every client gets back in after a close"
    if check == "boards_equal" and report.plan.world:
        return "Every window ends equal to a fresh one"
    return CHECKS[check]


def examples(report: Report, check: Check) -> list[str]:
    lines = [f"{each.client}: {each.detail}" for each in report.breaches if each.check == check]
    if more := report.checks[check] - len(lines):
        lines.append(f"and {more:,} more")
    return lines


def passed(report: Report) -> bool:
    return report.consistent and not report.missed_a_threshold


def verdict(report: Report) -> str:
    if not report.checked:
        return "Interrupted, and not checked"
    words = "Consistent" if report.consistent else "Not consistent"
    if report.consistent and report.missed_a_threshold:
        words += ", but missed a threshold"
    return f"Interrupted. {words}" if report.interrupted else words


def _capacity(report: Report) -> str:
    assert report.ramp
    capacity, limited_by = report.ramp.capacity, report.ramp.limited_by
    if not capacity:
        return "no step held"
    if limited_by == "server":
        return f"{capacity:,.10g} commands/s, limited by the server"
    cause = ", limited by the generator" if limited_by else ""
    return f"at least {capacity:,.10g} commands/s{cause}"
