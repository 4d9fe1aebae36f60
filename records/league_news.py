"""What a night's results say about its league: the table, who moved, and the next night."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q
from django.utils.translation import gettext, ngettext, pgettext

from common import money
from players.leagues import league_table, season_pot
from players.leagues.league_table import Row
from players.models import Edition
from players.results import night_points
from poker.event import points
from tournaments.models import League, Tournament


class Standing(NamedTuple):
    row: Row
    climb: int  # places gained on the night, or lost if it is negative
    is_new: bool  # They have joined a table that already existed.

    @property
    def move(self) -> str:
        if self.is_new:
            return pgettext("in a league table", "new")
        if self.climb:
            words = gettext("up %(places)s") if self.climb > 0 else gettext("down %(places)s")
            return words % {"places": abs(self.climb)}
        return ""


class Table(NamedTuple):
    league: str
    nights: int
    rows: list[Standing]
    warning: str

    def marks(self, shown: int) -> league_table.Marks:
        return league_table.marks([each.row for each in self.rows], shown)


def _league_of(tournament: Tournament) -> League | None:
    """The league that the night counts in, or else the one whose final it is."""
    if tournament.league:
        return tournament.league
    final = season_pot.final_at(tournament)
    return final.league if final else None


def table_after(tournament: Tournament, edition: Edition | None) -> Table | None:
    """The league table as it stood after this night.

    A version that has been replaced gets none, because the table would contradict it. A final
    that scores no points gets the whole season's table, in which it has moved nobody.
    """
    league = _league_of(tournament)
    if league is None or edition is None or not edition.current:
        return None
    played = league.tournaments.exclude(finished_at=None).order_by("started_at", "pk")
    nights = list(played.values_list("pk", flat=True))
    after = tournament.pk if tournament.league else None
    nights = nights[: nights.index(after) + 1] if after else nights
    before = league_table.standings(league, after=nights[-2]) if after and nights[1:] else []
    ranks = {row.player: row.rank for row in before}
    rows = [
        Standing(
            row,
            climb=ranks.get(row.player, row.rank) - row.rank,
            is_new=bool(ranks) and row.player not in ranks,
        )
        for row in league_table.standings(league, after=after)
    ]
    failed = {e.tournament_id for e in league_table.unscored(league)} & set(nights)
    warning = ngettext(
        "The league’s formula could not score %(n)s night",
        "The league’s formula could not score %(n)s nights",
        len(failed),
    ) % {"n": len(failed)}
    return Table(league.name, len(nights), rows, warning if failed else "") if rows else None


def as_text(table: Table) -> list[str]:
    """The lines of the table for a chat."""
    heading = ngettext(
        "%(league)s after %(n)s night", "%(league)s after %(n)s nights", table.nights
    )
    text = [heading % {"league": table.league, "n": table.nights}]
    marks = table.marks(len(table.rows))
    for each in table.rows:
        row = each.row
        total = points.written(row.points) + marks.by_player[row.player]
        line = gettext("%(rank)s. %(name)s: %(points)s") % {
            "rank": row.rank,
            "name": row.name,
            "points": total,
        }
        text.append(f"{line} ({each.move})" if each.move else line)
    # A chat would turn a line that starts with a star into a bullet, so the key is in brackets.
    return [*text, *filter(None, (marks.key and f"({marks.key})", table.warning))]


def notes(tournament: Tournament, edition: Edition | None) -> list[str]:
    """What explains the night's own figures: a multiplier, or that it is a final."""
    found = []
    if tournament.from_pot:
        amount = money.written(tournament.from_pot, tournament)
        found.append(
            gettext("The prizes include %(amount)s from the season’s pot") % {"amount": amount}
        )
    if not tournament.league_id and season_pot.final_at(tournament):
        found.append(gettext("The final scores no points"))
    if (edition is None or edition.current) and (times := night_points.multiplier_note(tournament)):
        found.append(times)
    return found


def next_night(tournament: Tournament, now: datetime) -> Tournament | None:
    """The league's first planned night that has not started, and whose day has not passed.

    The final counts whether or not it scores points. If it has no date, it comes last.
    """
    if (league := _league_of(tournament)) is None:
        return None
    final = season_pot.final_of(league)
    planned = Tournament.objects.filter(
        Q(league=league, planned_date__gte=now.date() - timedelta(days=1))
        | Q(pk=final.tournament_id if final else 0),
        started_at=None,
    ).order_by(*(F(when).asc(nulls_last=True) for when in ("planned_date", "planned_time")), "pk")
    for night in planned:
        if night.planned_date is None or night.planned_date >= now.astimezone(night.zone).date():
            return night
    return None
