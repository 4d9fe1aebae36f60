"""What a night's results say about its league: the table, who moved, and the next night."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F

from players.leagues import league_table
from players.models import Edition
from poker.event import points
from poker.words import counted
from tournaments.models import Tournament


class Standing(NamedTuple):
    rank: int
    name: str
    points: str
    climb: int  # places gained on the night, or lost if it is negative
    is_new: bool  # They have joined a table that already existed.

    @property
    def move(self) -> str:
        if self.is_new:
            return "new"
        if self.climb:
            return f"up {self.climb}" if self.climb > 0 else f"down {-self.climb}"
        return ""


class Table(NamedTuple):
    league: str
    nights: int
    rows: list[Standing]
    warning: str


def table_after(tournament: Tournament, edition: Edition | None) -> Table | None:
    """The league table as it stood after this night.

    A version that has been replaced gets none, because the table would contradict it.
    """
    league = tournament.league
    if league is None or edition is None or not edition.current:
        return None
    played = league.tournaments.exclude(finished_at=None).order_by("started_at", "pk")
    nights = list(played.values_list("pk", flat=True))
    earlier = nights[: nights.index(tournament.pk)]
    before = league_table.standings(league, after=earlier[-1]) if earlier else []
    ranks = {row.player: row.rank for row in before}
    rows = [
        Standing(
            row.rank,
            row.name,
            points.written(row.points),
            climb=ranks.get(row.player, row.rank) - row.rank,
            is_new=bool(ranks) and row.player not in ranks,
        )
        for row in league_table.standings(league, after=tournament.pk)
    ]
    failed = {e.tournament_id for e in league_table.unscored(league)} & {*earlier, tournament.pk}
    warning = f"The league’s formula could not score {counted(len(failed), 'night')}"
    return Table(league.name, len(earlier) + 1, rows, warning if failed else "") if rows else None


def as_text(table: Table) -> list[str]:
    """The lines of the table for a chat."""
    text = [f"{table.league} after {counted(table.nights, 'night')}"]
    for row in table.rows:
        line = f"{row.rank}. {row.name}: {row.points}"
        text.append(f"{line} ({row.move})" if row.move else line)
    return [*text, table.warning] if table.warning else text


def next_night(tournament: Tournament, now: datetime) -> Tournament | None:
    """The league's first planned night that has not started, and whose day has not passed."""
    if tournament.league is None:
        return None
    planned = tournament.league.tournaments.filter(
        started_at=None, planned_date__gte=now.date() - timedelta(days=1)
    ).order_by("planned_date", F("planned_time").asc(nulls_last=True), "pk")
    return next(
        (night for night in planned if night.day >= now.astimezone(night.zone).date()), None
    )
