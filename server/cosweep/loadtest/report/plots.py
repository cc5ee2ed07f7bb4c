"""Line plots over time, as inline SVG that the report's style sheet colours."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

WIDTH, HEIGHT = 640, 200
LEFT, RIGHT, TOP, BOTTOM = 58, 622, 10, 174
MOST_DOTS = 60


class Series(NamedTuple):
    """`values` has None where nothing was measured; `style` is a CSS class."""

    label: str
    style: str
    values: Sequence[float | None]


def plot(title: str, times: Sequence[float], lines: Sequence[Series]) -> str:
    """A figure, or nothing if there is nothing to draw."""
    known = [value for line in lines for value in line.values if value is not None]
    if not known:
        return ""
    highest = max(known) or 1
    rise = _round_step(highest / 4)
    levels = [rise * step for step in range(math.ceil(highest / rise) + 1)]
    stride = _round_step(times[-1] / 6)
    marks = [stride * step for step in range(int(times[-1] / stride + 1e-9) + 1)]

    def x(time: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * time / times[-1], 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / levels[-1], 1)

    shapes = [
        f'<path class="grid" d="M{LEFT} {y(level)}H{RIGHT}"/>'
        f'<text x="{LEFT - 8}" y="{y(level) + 4}" text-anchor="end">{level:,.10g}</text>'
        for level in levels
    ]
    shapes += [
        f'<text x="{x(mark)}" y="{BOTTOM + 20}" text-anchor="middle">{mark:,.10g} s</text>'
        for mark in marks
    ]
    for line in lines:
        path, dots, pen = "", "", "M"
        for time, value in zip(times, line.values, strict=True):
            if value is not None:
                path += f"{pen}{x(time)} {y(value)}"
                tip = f"<title>{escape(line.label)} at {time:g} s: {value:,.10g}</title>"
                dots += f'<circle cx="{x(time)}" cy="{y(value)}" r="2.5">{tip}</circle>'
            pen = "M" if value is None else "L"
        dots = dots if len(times) <= MOST_DOTS or path.count("M") > 1 else ""
        shapes.append(f'<g class="line {line.style}"><path d="{path}"/>{dots}</g>')
    legend = "".join(f'<span class="key {s.style}">{escape(s.label)}</span>' for s in lines)
    return (
        f"<figure><figcaption><b>{escape(title)}</b>{legend}</figcaption>"
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(title)} over time">'
        f"{''.join(shapes)}</svg></figure>"
    )


def _round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
