"""The list of leagues, and each one's public standings."""

from decimal import Decimal

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common import languages, transactions
from common.tokens import new_secret
from floor import tonight
from players.leagues import league_table, seasons
from poker.event import points
from records import spreadsheets
from screens.downloads import csv_file
from screens.guards import house_page
from screens.host import standings_data
from tournaments import house
from tournaments.models import League

_NIGHTS_LISTED = 60


@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    played = Count("tournaments", filter=Q(tournaments__finished_at__isnull=False))
    every = League.objects.select_related("follows").annotate(played=played).order_by("-pk")
    followed = {league.follows_id for league in every}
    context = {
        "current": [league for league in every if league.pk not in followed],
        "earlier": [league for league in every if league.pk in followed],
    }
    return render(request, "host/leagues/index.html", context)


@never_cache
def standings(request: HttpRequest, code: str) -> HttpResponse:
    with transactions.reading(), languages.in_language_of(house.current()):
        league = get_object_or_404(League, code=code.upper())
        played = league.tournaments.exclude(finished_at=None)
        nights = played.only("name", "code", "league", "started_at", "time_zone")
        latest = nights.order_by("-started_at", "-pk")[:_NIGHTS_LISTED]
        now, times = timezone.now(), league_table.multipliers(league)
        planned = (night for night in tonight.coming(now) if night.league_id == league.pk)
        context = standings_data.table(league) | {
            "under_way": tonight.of_league(league, now),
            "later": [night for night in planned if tonight.is_later(night, now)],
            "last": seasons.last_night(league),
            "next_season": league.next_season,
            "key": new_secret(),
            "nights": [(night, times.get(night.pk)) for night in latest],
        }
        return render(request, "host/leagues/standings.html", context)


@house_page
def standings_file(request: HttpRequest, code: str) -> HttpResponse:
    with transactions.reading():
        league = get_object_or_404(League, code=code.upper())
        rows, unscored = league_table.standings(league), league_table.unscored(league)
    cells: list[list[spreadsheets.Cell]] = [
        ["Rank", "Player", "Points", "Played", "Wins", "Knockouts"]
    ]
    cells += [
        [r.rank, r.name, Decimal(r.points) / points.POINT, r.played, r.wins, r.knockouts]
        for r in rows
    ]
    if league.least_nights:
        marks = ["Qualified", *("Yes" if row.is_qualified else "No" for row in rows)]
        cells = [[*line, mark] for line, mark in zip(cells, marks, strict=True)]
    for edition in unscored:
        night = edition.tournament
        cells.append([f"The formula could not score {night.name}, {night.day}."])
    return csv_file(request, cells, f"{league.name}.csv")
