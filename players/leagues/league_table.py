"""A season's standings, from its tournaments' current results."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from common import charts
from players.leagues import season_pot
from players.models import Adjustment, Edition, Multiplier, Player, Result
from players.results import night_points
from players.results.night_points import Finish
from poker.event import points
from poker.event.points import POINT
from poker.short_names import shortened
from tournaments.models import League, Tournament

_RACERS = 5  # how many leaders the chart shows
_LEGEND_ROOM = 15  # characters of a name, before parts/chart.html cuts it


class Score(NamedTuple):
    """One player's result on one night."""

    tournament: int
    place: int
    points: int  # with the multiplier already applied
    knockouts: int
    multiplier: int = POINT  # in thousandths, so double points are 2,000
    counts: bool = True  # It is among the player's best results, so it is in their total.


class Adjusted(NamedTuple):
    """Points that the host has added to a player's total, or taken from it."""

    pk: int
    points: int
    reason: str
    at: datetime


class Row(NamedTuple):
    """One player's line. Their points are the scores that count, plus the adjustments."""

    rank: int
    player: int
    name: str
    points: int
    played: int
    wins: int
    knockouts: int
    scores: list[Score]  # from the first night to the latest
    adjustments: list[Adjusted]
    is_qualified: bool  # They have played the league's least number of nights. It moves no rank.


class Marks(NamedTuple):
    """Signs that explain a table which has no room for words."""

    by_player: dict[int, str]
    key: str  # what the signs mean


def marks(rows: Sequence[Row], shown: int) -> Marks:
    """Mark the first `shown` rows. While nobody has qualified, that is said only once."""
    has_qualifiers = any(row.is_qualified for row in rows)
    signs = {
        row.player: "*" * bool(row.adjustments) + "†" * (has_qualifiers and not row.is_qualified)
        for row in rows[:shown]
    }
    used = "".join(signs.values())
    meanings = {
        gettext("* Includes an adjustment"): "*" in used,
        gettext("† Not yet qualified"): "†" in used,
        gettext("Nobody has qualified yet"): bool(rows) and not has_qualifiers,
    }
    return Marks(signs, " · ".join(text for text, applies in meanings.items() if applies))


def standings(
    league: League, *, after: int | None = None, provisional: Mapping[int, Score] | None = None
) -> list[Row]:
    """The league table, without the league's guests.

    `after` is the id of one of its finished nights. Later nights are then left out, and so are
    adjustments made since the next night began. `provisional` adds a night that is still in play,
    and comes from `provisional_scores`.
    """
    nights, until = _nights(league, after)
    scores, adjustments = _scores(league, nights), _adjustments(league, until)
    for player, score in (provisional or {}).items():
        scores[player].append(score)
    members = {*scores, *adjustments} - night_points.non_scorers(league.pk)
    names = dict(Player.objects.filter(pk__in=members).values_list("pk", "name"))
    merits = {}
    for player in members:
        theirs = scores[player] = _with_best_marked(scores[player], league.best)
        merits[player] = points.merit(
            sum(s.points for s in theirs if s.counts) + sum(a.points for a in adjustments[player]),
            (s.place for s in theirs),
            sum(s.knockouts for s in theirs),
        )
    rows: list[Row] = []
    for player in sorted(members, key=lambda player: (merits[player], names[player], player)):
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
                adjustments=adjustments[player],
                is_qualified=len(scores[player]) >= (league.least_nights or 0),
            )
        )
    return rows


def provisional_scores(
    tournament: Tournament, finishes: Iterable[Finish], *, field: int
) -> dict[int, Score]:
    """What these finishes would score, by player. A formula that fails raises a `Refusal`."""
    listed, times = list(finishes), night_points.multiplier(tournament)
    awarded = night_points.award(tournament, listed, field=field)
    return {
        f.player: Score(tournament.pk, f.place, awarded[f.player], f.knockouts, times)
        for f in listed
        if f.player in awarded
    }


def unscored(league: League) -> list[Edition]:
    """The results on which the league's formula failed. Any page of standings must mention them."""
    if league.formula != "own":
        return []
    editions = Edition.objects.filter(tournament__league=league, current=True)
    failed = editions.exclude(points_error="").select_related("tournament")
    return list(failed.order_by("tournament__started_at", "tournament"))


def multipliers(league: League) -> dict[int, int]:
    """The multiplier of each of the league's nights that has one, in thousandths."""
    rows = Multiplier.objects.filter(league=league, tournament__league=league)
    return dict(rows.values_list("tournament", "times"))


def _nights(league: League, after: int | None) -> tuple[list[int], datetime | None]:
    """The finished nights up to `after`, in order, and when the one that follows them began."""
    played = league.tournaments.exclude(finished_at=None).order_by("started_at", "pk")
    nights = list(played.values_list("pk", flat=True))
    if after is None or after == nights[-1]:
        return nights, None
    end = nights.index(after) + 1
    return nights[:end], played.values_list("started_at", flat=True).get(pk=nights[end])


def _scores(league: League, nights: Sequence[int]) -> defaultdict[int, list[Score]]:
    results = Result.objects.filter(edition__tournament__league=league, edition__current=True)
    by_night = defaultdict(list)
    for row in results.values_list(
        "edition__tournament", "entry__player", "place", "points", "knockouts"
    ):
        by_night[row[0]].append(row)
    scores, special = defaultdict[int, list[Score]](list), multipliers(league)
    for night in nights:
        times = special.get(night, POINT)
        for _, player, place, won, knockouts in by_night[night]:
            scores[player].append(Score(night, place, won, knockouts, times))
    return scores


def _adjustments(league: League, until: datetime | None) -> defaultdict[int, list[Adjusted]]:
    rows = Adjustment.objects.filter(Q(at__lt=until) if until else Q(), league=league)
    adjustments = defaultdict[int, list[Adjusted]](list)
    for player, *adjusted in rows.order_by("at", "pk").values_list(
        Coalesce("player__merged_into", "player"), "pk", "points", "reason", "at"
    ):
        adjustments[player].append(Adjusted(*adjusted))
    return adjustments


def _with_best_marked(scores: list[Score], best: int | None) -> list[Score]:
    """Mark the scores that do not count. Of two that are equal, the earlier one counts."""
    if best is None or len(scores) <= best:
        return scores
    marked, won = scores.copy(), [score.points for score in scores]
    for n in sorted(range(len(won)), key=won.__getitem__, reverse=True)[best:]:
        marked[n] = scores[n]._replace(counts=False)
    return marked


def race(league: League, rows: Sequence[Row]) -> charts.Chart | None:
    """A chart of the leaders' totals after each night."""
    played = league.tournaments.exclude(finished_at=None).order_by("started_at", "pk")
    nights = list(played.values_list("pk", "started_at"))
    if len(nights) < 2 or not rows:
        return None
    next_starts = [*(started for _, started in nights[1:]), None]
    short = shortened((row.name for row in rows[:_RACERS]), _LEGEND_ROOM)
    series = []
    for row in rows[:_RACERS]:
        won, counted, line = {s.tournament: s.points for s in row.scores}, list[int](), [(0, 0.0)]
        for number, ((night, _), until) in enumerate(zip(nights, next_starts, strict=True), 1):
            if night in won:
                counted = sorted([*counted, won[night]], reverse=True)[: league.best]
            adjusted = sum(a.points for a in row.adjustments if until is None or a.at < until)
            line.append((number, (sum(counted) + adjusted) / POINT))
        series.append((short[row.name], line))
    step = math.ceil(len(nights) / 8)
    ticks = [(float(number), str(number)) for number in range(step, len(nights) + 1, step)]
    leader = {"name": rows[0].name, "points": points.written(rows[0].points)}
    summary = gettext("%(name)s leads with %(points)s.") % leader
    return charts.chart(
        gettext("The race: points after each night"), summary, series, x_ticks=ticks
    )


def pot(league: League) -> list[str]:
    """The season's pot, less what its final has paid out, written in each currency."""
    return [str(each) for each in season_pot.unpaid(league)]
