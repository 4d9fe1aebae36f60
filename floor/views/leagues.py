"""Leagues: their public standings, and the director's settings for them."""

from decimal import Decimal
from random import SystemRandom

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from floor import reporting
from players import leagues
from poker.event import points
from tournaments import founding, transactions
from tournaments.journal import Origin
from tournaments.league_forms import LeagueForm
from tournaments.models import League, Tournament, new_secret
from tournaments.pages import download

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
    return render(request, "setup/leagues.html", context)


@never_cache
def standings(request: HttpRequest, code: str) -> HttpResponse:
    with transactions.reading():
        league = get_object_or_404(League, code=code.upper())
        rows, played = leagues.standings(league), league.tournaments.exclude(finished_at=None)
        nights = played.only("name", "code", "league", "started_at", "time_zone")
        context = {
            "league": league,
            "rows": rows,
            "chart": leagues.race(league, rows),
            "pot": leagues.pot(league),
            "played": played.count(),
            "under_way": league.tournaments.filter(finished_at=None).order_by("pk").last(),
            "key": new_secret(),
            "nights": list(nights.order_by("-started_at", "-pk")[:_NIGHTS_LISTED]),
        }
        return render(request, "paper/league.html", context)


@never_cache
def standings_file(request: HttpRequest, code: str) -> HttpResponse:
    league = get_object_or_404(League, code=code.upper())
    cells: list[list[reporting.Cell]] = [
        ["Rank", "Player", "Points", "Played", "Wins", "Knockouts"]
    ]
    cells += [
        [r.rank, r.name, Decimal(r.points) / points.POINT, r.played, r.wins, r.knockouts]
        for r in leagues.standings(league)
    ]
    return download(reporting.as_csv(cells), "text/csv; charset=utf-8", f"{league.name}.csv")


@never_cache
@login_required
def edit(request: HttpRequest, code: str | None = None) -> HttpResponse:
    """A new one starts with the scoring of the latest, as the next season would."""
    if code:
        league = get_object_or_404(League, code=code.upper())
    else:
        league = League.objects.first() or League()
        league.pk, league.name = None, ""
    form = LeagueForm(request.POST or None, league)
    choices = Tournament.objects.filter(
        Q(league=None) | Q(league=league.pk or 0), head_count__isnull=True
    )
    listed = list(
        choices.only("name", "league", "created_at", "started_at", "time_zone").order_by(
            "-created_at", "-pk"
        )
    )
    ticked = (
        request.POST.getlist("nights")
        if request.POST
        else [str(t.pk) for t in listed if t.league_id]
    )
    if form.is_valid():
        for name, value in form.cleaned_data.items():
            setattr(league, name, value)
        league.code = (
            code.upper() if code else founding.unused_code(League.objects.all(), SystemRandom())
        )
        members = [tournament for tournament in listed if str(tournament.pk) in ticked]
        leagues.save(league, members, Origin(new_secret(), user_id=request.user.pk))
        return redirect("league", league.code)
    context = {"form": form, "league": league, "nights": listed, "ticked": ticked}
    return render(request, "setup/league.html", context)
