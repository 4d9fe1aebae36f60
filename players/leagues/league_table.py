"""A season's standings, from its tournaments' current results."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Sum

from common import charts, money
from players.models import Edition, Player, Result
from poker.event import points
from poker.short_names import shortened
from tournaments.models import League

_RACERS = 5  # how many leaders the chart shows
_LEGEND_ROOM = 15  # characters of a name, before parts/chart.html cuts it


class Score(NamedTuple):
    """One player's result on one night."""

    tournament: int
    place: int
    points: int
    knockouts: int


class Row(NamedTuple):
    """One player's line in the league table."""

    rank: int
    player: int
    name: str
    points: int
    played: int
    wins: int
    knockouts: int
    scores: list[Score]


def standings(league: League) -> list[Row]:
    results = Result.objects.filter(edition__tournament__league=league, edition__current=True)
    scores = defaultdict(list)
    for player, *score in results.values_list(
        "entry__player", "edition__tournament", "place", "points", "knockouts"
    ):
        scores[player].append(Score(*score))
    names = dict(
        Player.objects.filter(pk__in=results.values("entry__player")).values_list("pk", "name")
    )
    merits = {
        player: points.merit(
            points.total((s.points for s in theirs), league.best),
            (s.place for s in theirs),
            sum(s.knockouts for s in theirs),
        )
        for player, theirs in scores.items()
    }
    rows: list[Row] = []
    for player in sorted(merits, key=lambda player: (merits[player], names[player])):
        total, places, knockouts = merits[player]
        is_tied = rows and merits[rows[-1].player] == merits[player]
        rows.append(
            Row(
                rank=rows[-1].rank if is_tied else len(rows) + 1,
                player=player,
                name=names[player],
                points=-total,  # A merit negates these two, so that the best sorts first.
                knockouts=-knockouts,
                played=len(scores[player]),
                wins=places.count(1),
                scores=scores[player],
            )
        )
    return rows


def race(league: League, rows: Sequence[Row]) -> charts.Chart | None:
    """A chart of the leaders' totals after each night."""
    played = league.tournaments.exclude(finished_at=None).order_by("started_at", "pk")
    nights = list(played.values_list("pk", flat=True))
    if len(nights) < 2 or not rows:
        return None
    short = shortened((row.name for row in rows[:_RACERS]), _LEGEND_ROOM)
    series = []
    for row in rows[:_RACERS]:
        won, counted, line = {s.tournament: s.points for s in row.scores}, list[int](), [(0, 0.0)]
        for number, night in enumerate(nights, start=1):
            if night in won:
                counted = sorted([*counted, won[night]], reverse=True)[: league.best]
            line.append((number, sum(counted) / points.POINT))
        series.append((short[row.name], line))
    step = math.ceil(len(nights) / 8)
    ticks = [(float(number), str(number)) for number in range(step, len(nights) + 1, step)]
    summary = f"{rows[0].name} leads with {points.written(rows[0].points)}."
    return charts.chart("The race: points after each night", summary, series, x_ticks=ticks)


def pot(league: League) -> list[str]:
    """The money that the nights have set aside for the season, written in each currency."""
    cuts = Edition.objects.filter(
        tournament__league=league, current=True, season_cut__gt=0
    ).order_by("tournament__currency", "tournament__locale")
    sums = cuts.values_list("tournament__currency", "tournament__locale").annotate(
        Sum("season_cut")
    )
    return [money.written(amount, money.Currency(*style)) for *style, amount in sums]
