"""The report as one HTML file, which needs no script and no other file."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from cosweep.loadtest.histogram import Percentiles
from cosweep.loadtest.report import text
from cosweep.loadtest.report.plots import Series, plot
from cosweep.loadtest.report.summary import Report
from cosweep.loadtest.violations import CHECKS


def render(report: Report) -> str:
    style = files("cosweep.loadtest.report").joinpath("page.css").read_text(encoding="utf-8")
    warnings = "".join(f'<p class="warning">{escape(w.message)}</p>' for w in report.warnings)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Cosweep load test: {escape(report.server)}</title>
<style>{style}</style>
<main>
<header>
<h1>Cosweep load test</h1>
<p class="verdict {"kept" if report.consistent else "broken"}">{text.verdict(report)}</p>
</header>
{warnings}
<div class="columns">
<section><h2>Results</h2>{_facts(text.results(report))}</section>
<section><h2>Setting</h2>{_facts(text.setting(report))}</section>
<section><h2>Latency</h2>{_latencies(report)}</section>
<section><h2>Checks</h2>{_checks(report)}</section>
</div>
<section><h2>Over time</h2>{_plots(report)}</section>
</main>
</html>
"""


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(each)}</{tag}>" for each in texts)


def _facts(facts: list[tuple[str, str]]) -> str:
    return (
        f"<dl>{''.join(f'<dt>{label}</dt><dd>{escape(value)}</dd>' for label, value in facts)}</dl>"
    )


def _latencies(report: Report) -> str:
    rows = "".join(
        f'<tr><th scope="row">{label}</th>{_each("td", figures)}</tr>'
        for label, figures in text.latencies(report)
    )
    head = _each("th", ["Milliseconds", *text.PERCENTILES])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"


def _checks(report: Report) -> str:
    items = []
    for check, description in CHECKS.items():
        state, mark = ("broken", "✗") if report.checks[check] else ("kept", "✓")
        examples = _each("p", text.examples(report, check))
        sign = f'<b class="{state}" role="img" aria-label="{state}">{mark}</b>'
        items.append(f"<li>{sign} {description}{examples}</li>")
    note = "" if report.consistent else f"<p>{text.AFTER_A_VIOLATION}</p>"
    return f"<ul>{''.join(items)}</ul>{note}"


def _plots(report: Report) -> str:
    timeline = report.timeline
    times = [point.at for point in timeline]
    rates = [Series("accepted", "first", [point.commands_per_second for point in timeline])]
    if report.errors:
        rates.append(Series("refused", "third", [point.errors_per_second for point in timeline]))
    return (
        plot("Commands a second", times, rates)
        + plot("Milliseconds to the ack", times, _spread([m.latency_ms.ack for m in timeline]))
        + plot(
            "Milliseconds to watchers", times, _spread([m.latency_ms.watchers for m in timeline])
        )
    )


def _spread(steps: list[Percentiles | None]) -> list[Series]:
    return [
        Series(name, style, [getattr(step, name) if step else None for step in steps])
        for name, style in (("p50", "first"), ("p95", "second"), ("p99", "third"))
    ]
