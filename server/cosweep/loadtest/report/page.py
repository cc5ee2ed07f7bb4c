"""The report as one HTML file, which needs no script and no other file."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from cosweep.loadtest.histogram import Percentiles
from cosweep.loadtest.report import plots, tables, text
from cosweep.loadtest.report.model import Report
from cosweep.loadtest.report.plots import Series
from cosweep.loadtest.violations import CHECKS

NARROW_CHARACTERS = 40  # a table with a longer row takes the page's whole width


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
<p class="verdict {"kept" if text.passed(report) else "broken"}">{text.verdict(report)}</p>
</header>
{warnings}
<div class="columns">
{_section("Results", _facts(text.results(report)))}
{_section("Setting", _facts(text.setting(report)))}
{"".join(_table(report, table) for table in tables.of(report))}
{_section("Checks", _checks(report))}
</div>
{_section("Over time", _timeline(report))}
</main>
</html>
"""


def _section(title: str, content: str, wide: bool = False) -> str:
    opening = '<section class="wide">' if wide else "<section>"
    return content and f"{opening}<h2>{title}</h2>{content}</section>"


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(each)}</{tag}>" for each in texts)


def _facts(facts: list[tuple[str, str]]) -> str:
    items = "".join(f"<dt>{label}</dt><dd>{escape(value)}</dd>" for label, value in facts)
    return f"<dl>{items}</dl>"


def _table(report: Report, table: tables.Table) -> str:
    rows = ""
    for label, *cells in table.rows:
        outcome = f' class="{cells[-1]}"' if cells[-1] in ("knee", "missed") else ""
        rows += f'<tr{outcome}><th scope="row">{escape(label)}</th>{_each("td", cells)}</tr>'
    head = f"<thead><tr>{_each('th', table.headings)}</tr></thead>"
    content = _ramp_plot(report) if table.title == "Ramp" else ""
    content += f'<div class="scroller"><table>{head}<tbody>{rows}</tbody></table></div>'
    content += table.note and f'<p class="note">{escape(table.note)}</p>'
    width = sum(max(map(len, column)) for column in zip(table.headings, *table.rows, strict=True))
    return _section(table.title, content, wide=width > NARROW_CHARACTERS)


def _checks(report: Report) -> str:
    if not report.checked:
        return f"<p>{text.NOT_CHECKED}</p>"
    items = []
    for check in CHECKS:
        state, mark = ("broken", "✗") if report.checks[check] else ("kept", "✓")
        examples = _each("p", text.examples(report, check))
        sign = f'<b class="{state}" role="img" aria-label="{state}">{mark}</b>'
        items.append(f"<li>{sign} {text.check_label(report, check)}{examples}</li>")
    note = "" if report.consistent else f"<p>{text.AFTER_A_VIOLATION}</p>"
    return f"<ul>{''.join(items)}</ul>{note}"


def _ramp_plot(report: Report) -> str:
    assert report.ramp
    steps = report.ramp.steps
    limit = next(each.limit for each in report.thresholds if each.name == "max_p99")
    lines = _percentiles([step.latency_ms.ack for step in steps])
    return plots.against_rate([step.rate for step in steps], lines, limit, report.ramp.knee)


def _timeline(report: Report) -> str:
    timeline = report.timeline
    rates = [Series("accepted", "first", [point.commands_per_second for point in timeline])]
    if report.errors:
        rates.append(Series("refused", "third", [point.errors_per_second for point in timeline]))
    figures = {
        "Commands a second": rates,
        "Milliseconds to the ack": _percentiles([p.latency_ms.ack for p in timeline]),
        "Milliseconds to watchers": _percentiles([p.latency_ms.watchers for p in timeline]),
    }
    times = [point.at for point in timeline]
    closes = {point.at: point.disconnections for point in timeline if point.disconnections}
    return "".join(plots.over_time(title, times, lines, closes) for title, lines in figures.items())


def _percentiles(steps: list[Percentiles | None]) -> list[Series]:
    return [
        Series(name, style, [getattr(step, name) if step else None for step in steps])
        for name, style in (("p50", "first"), ("p95", "second"), ("p99", "third"))
    ]
