"""Pages for anyone with the code: the TV, the players' page and the results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from floor.live.snapshots import PLAYERS, TV, Audience
from floor.views import responses
from players import entries, penalties, standings
from tournaments.models import Tournament
from tournaments.pages import tournament_page


@never_cache
def find(request: HttpRequest, screen: str) -> HttpResponse:
    """Ask for the code. A TV is spared that where there is only one tournament to show."""
    code = "".join(filter(str.isalnum, request.GET.get("code", ""))).upper()
    if code and Tournament.objects.filter(code=code).exists():
        return redirect(screen, code)
    if screen == "tv" and not code and (only := _only_tournament()):
        return redirect(screen, only.code)
    return render(request, "players/find.html", {"code": code, "screen": screen})


def _only_tournament() -> Tournament | None:
    for status in (Tournament.Status.RUNNING, Tournament.Status.SETUP, Tournament.Status.FINISHED):
        if found := list(Tournament.objects.filter(status=status)[:2]):
            return found[0] if len(found) == 1 else None
    return None


@tournament_page
def tv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.live_page(request, "tv.html", tournament, TV)


@tournament_page
def players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.live_page(request, "players/page.html", tournament, PLAYERS)


@tournament_page
def stream(request: HttpRequest, tournament: Tournament, audience: Audience) -> HttpResponse:
    return responses.stream(request, tournament, audience)


@tournament_page
def results(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "totals": entries.totals(tournament),
        "standings": standings.standings(tournament),
        "penalties": penalties.log(tournament).prefetch_related("changes"),
    }
    with timezone.override(tournament.zone):
        return render(request, "results.html", context)
