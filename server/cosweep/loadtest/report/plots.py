"""Line plots, as inline SVG that the report's style sheet colours."""

import math
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import NamedTuple

WIDTH, HEIGHT = 640, 220
LEFT, RIGHT, TOP, BOTTOM = 72, 610, 10, 194
MOST_DOTS = 60


class Series(NamedTuple):
    """`values` has None where nothing was measured; `style` is a CSS class."""

    label: str
    style: str
    values: Sequence[float | None]


class _Axis(NamedTuple):
    marks: list[float]
    place: Callable[[float], float]  # from a value to a coordinate


def over_time(
    title: str, times: Sequence[float], lines: Sequence[Series], closes: Mapping[float, int]
) -> str:
    """A figure, or nothing if there is nothing to draw. `closes` counts disconnections by time."""
    if not (known := _known(lines)):
        return ""
    x, y = _across(times[-1]), _linear(max(known))
    shapes = _grid(x, y, " s") + _lines(times, lines, x, y, " s")
    shapes += "".join(
        f'<path class="closed" d="M{x.place(at)} {TOP}V{BOTTOM}">'
        f"<title>{count:,} disconnected by {at:,g} s</title></path>"
        for at, count in closes.items()
    )
    legend = [*lines, Series("disconnections", "closed", [])] if closes else lines
    return _figure(title, f"{title} over time", legend, shapes)


def against_rate(rates: Sequence[float], lines: Sequence[Series], limit: float, knee: float) -> str:
    """Latency at each rate, with the threshold and the knee, unless that is 0.

    The scale is logarithmic, since latency grows a hundredfold past the knee.
    """
    if not (known := _known(lines)):
        return ""
    x, y = _across(rates[-1]), _logarithmic([*known, limit])
    shapes = _grid(x, y, "") + _lines(rates, lines, x, y, "/s")
    shapes += (
        f'<path class="guide" d="M{LEFT} {y.place(limit)}H{RIGHT}"/>'
        f'<text x="{LEFT + 4}" y="{y.place(limit) - 5}">limit, {limit:,.10g} ms</text>'
    )
    if knee:
        at = x.place(knee)
        side, shift = ("end", -6) if at > WIDTH / 2 else ("start", 6)
        shapes += (
            f'<g class="knee"><path class="guide" d="M{at} {TOP}V{BOTTOM}"/>'
            f'<text x="{at + shift}" y="{TOP + 13}" text-anchor="{side}">'
            f"knee, {knee:,.10g} commands/s</text></g>"
        )
    title = "Milliseconds to the ack, against commands a second"
    return _figure(title, title, lines, shapes)


def _known(lines: Sequence[Series]) -> list[float]:
    return [value for line in lines for value in line.values if value is not None]


def _across(last: float) -> _Axis:
    stride = _round_step(last / 6)
    marks = [stride * step for step in range(int(last / stride + 1e-9) + 1)]
    return _Axis(marks, lambda value: round(LEFT + (RIGHT - LEFT) * value / last, 1))


def _linear(highest: float) -> _Axis:
    rise = _round_step((highest or 1) / 4)
    marks = [rise * step for step in range(math.ceil((highest or 1) / rise) + 1)]
    return _Axis(marks, lambda value: _height(value / marks[-1]))


def _logarithmic(values: Sequence[float]) -> _Axis:
    def power(value: float) -> float:
        return math.log10(max(value, 0.01))

    low, high = math.floor(power(min(values))), math.floor(power(max(values))) + 1
    marks = [10.0**each for each in range(low, high + 1)]
    return _Axis(marks, lambda value: _height((power(value) - low) / (high - low)))


def _height(share: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * share, 1)


def _grid(x: _Axis, y: _Axis, unit: str) -> str:
    levels = "".join(
        f'<path class="grid" d="M{LEFT} {y.place(mark)}H{RIGHT}"/>'
        f'<text x="{LEFT - 8}" y="{y.place(mark) + 4}" text-anchor="end">{mark:,.10g}</text>'
        for mark in y.marks
    )
    return levels + "".join(
        f'<text x="{x.place(mark)}" y="{BOTTOM + 20}" text-anchor="middle">'
        f"{mark:,.10g}{unit}</text>"
        for mark in x.marks
    )


def _lines(xs: Sequence[float], lines: Sequence[Series], x: _Axis, y: _Axis, unit: str) -> str:
    shapes = ""
    for line in lines:
        path, dots, pen = "", "", "M"
        for at, value in zip(xs, line.values, strict=True):
            if value is not None:
                path += f"{pen}{x.place(at)} {y.place(value)}"
                tip = f"<title>{escape(line.label)} at {at:,g}{unit}: {value:,.10g}</title>"
                dots += f'<circle cx="{x.place(at)}" cy="{y.place(value)}" r="2.5">{tip}</circle>'
            pen = "M" if value is None else "L"
        dots = dots if len(xs) <= MOST_DOTS or path.count("M") > 1 else ""
        shapes += f'<g class="line {line.style}"><path d="{path}"/>{dots}</g>'
    return shapes


def _figure(title: str, description: str, lines: Sequence[Series], shapes: str) -> str:
    legend = "".join(f'<span class="key {s.style}">{escape(s.label)}</span>' for s in lines)
    return (
        f"<figure><figcaption><b>{escape(title)}</b>{legend}</figcaption>"
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(description)}">'
        f"{shapes}</svg></figure>"
    )


def _round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
