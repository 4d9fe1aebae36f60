"""Line charts, laid out for templates/parts/chart.html to draw."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from poker.event import forecast
from poker.event.schedules import Schedule
from poker.figures import figure
from poker.words import duration, short_chips

Point = tuple[float, float]
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 350, 22, 142  # of the plot, in a picture of 360 by 166


class Line(NamedTuple):
    name: str
    points: str


class Chart(NamedTuple):
    title: str
    summary: str  # for screen readers
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    end_label: str


def chart(
    title: str,
    summary: str,
    series: Sequence[tuple[str, Sequence[Point]]],
    *,
    x_ticks: Sequence[tuple[float, str]],
    logarithmic: bool = False,
    end_label: str = "",
) -> Chart:
    xs, ys = zip(*(point for _, points in series for point in points), strict=True)
    first, span = float(min(xs)), float(max(xs) - min(xs))
    y_ticks = _powers(min(ys), max(ys)) if logarithmic else _steps(min(0, *ys), max(ys))
    scale: Callable[[float], float] = math.log if logarithmic else float

    def across(x: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (x - first) / (span or 1), 1)

    def down(y: float) -> float:
        low, high = scale(y_ticks[0]), scale(y_ticks[-1])
        return round(_BOTTOM - (_BOTTOM - _TOP) * (scale(y) - low) / (high - low), 1)

    return Chart(
        title,
        summary,
        [Line(name, " ".join(f"{across(x)},{down(y)}" for x, y in ps)) for name, ps in series],
        [(across(x), label) for x, label in x_ticks],
        [(down(y), short_chips(y)) for y in y_ticks],
        end_label,
    )


def hours(minutes: float) -> list[tuple[float, str]]:
    """Ticks for a time axis of this many minutes."""
    step = next((n for n in (10, 30, 60, 120) if minutes <= 6 * n), math.ceil(minutes / 360) * 60)
    return [(n, f"{n // 60}:{n % 60:02}") for n in range(0, int(minutes) + 1, step)]


def of_schedule(schedule: Schedule, chips: int, players: int) -> list[Chart]:
    """Charts of the big blind and the average stack, from the start to the expected end."""
    course = forecast.course(schedule, chips, max(2, players))
    ends, first, last = forecast.last_position(schedule, chips) is not None, course[0], course[-1]
    length = duration(last.ends)
    label = f"Expected to end after {length}" if ends else f"The levels end after {length}"
    steps = [(time, p.big_blind) for p in course for time in (p.begins, p.ends)]
    depths = [*((p.begins, p.average_stack) for p in course), (last.ends, last.average_stack)]
    return [
        chart(
            "The big blind",
            f"From {figure(first.big_blind)} to {figure(last.big_blind)}. {label}.",
            [("", steps)],
            x_ticks=hours(last.ends),
            logarithmic=True,
            end_label=label,
        ),
        chart(
            "The average stack, in big blinds",
            f"From {round(first.average_stack)} to about {round(last.average_stack)}.",
            [("", depths)],
            x_ticks=hours(last.ends),
            end_label=label,
        ),
    ]


def _powers(low: float, high: float) -> list[int]:
    bottom = math.floor(math.log10(low))
    return [10**n for n in range(bottom, max(bottom + 1, math.ceil(math.log10(high))) + 1)]


def _steps(low: float, high: float) -> list[int]:
    sizes = (digit * 10**power for power in range(15) for digit in (1, 2, 5))
    step = next(size for size in sizes if high - low <= 5 * size)
    return [n * step for n in range(math.floor(low / step), max(1, math.ceil(high / step)) + 1)]
