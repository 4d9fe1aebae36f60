"""Write a blind structure as CSV that `read_structure` reads back unchanged."""

import csv
import io
import itertools
from collections.abc import Sequence

from poker.event.schedules import Antes, Period

_ANTE_TITLES = {
    Antes.NONE: "Ante",
    Antes.EVERY_PLAYER: "Ante per player",
    Antes.BIG_BLIND: "Big blind ante",
}


def write_structure(schedule: Sequence[Period], antes: Antes) -> str:
    widest = max((len(period.limits) for period in schedule), default=0)
    out = io.StringIO()
    writer = csv.writer(out)
    limits = [f"Limit {n + 1}" for n in range(widest)]
    writer.writerow(["Level", "Small blind", "Big blind", _ANTE_TITLES[antes], "Minutes", *limits])
    numbers = itertools.count(1)
    for p in schedule:
        level = ["Break", "", "", ""] if p.is_break else [next(numbers), *p[1:4]]
        writer.writerow([*level, p.minutes, *p.limits, *[""] * (widest - len(p.limits))])
    return out.getvalue()
