"""The director's console: its tabs, its sheets and its taps."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from floor import commands, registration
from floor.live.snapshots import Audience
from floor.screens.console import TABS
from floor.views import responses
from players import entries, standings
from players.models import Purchase
from tables import moves, seats
from tournaments.models import Command, Tournament
from tournaments.pages import director_origin, director_page, shareable


def _audience(tab: str) -> Audience:
    if tab not in TABS:
        raise Http404
    return Audience(tab)


@director_page
def page(request: HttpRequest, tournament: Tournament, tab: str = "floor") -> HttpResponse:
    template = "console/page.html"
    return responses.live_page(request, template, tournament, _audience(tab), tab=tab, tabs=TABS)


@director_page
def stream(request: HttpRequest, tournament: Tournament, tab: str) -> HttpResponse:
    return responses.stream(request, tournament, _audience(tab))


@require_POST
@director_page
def tap(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    if kind not in commands.FLOOR_KINDS:
        raise Http404

    def submit() -> Command:
        origin = director_origin(request, responses.idempotency_key(request))
        return commands.submit(tournament, kind, request.POST, origin)

    return responses.answer_tap(request, submit)


@director_page
def player_sheet(request: HttpRequest, tournament: Tournament, entry: int) -> HttpResponse:
    player = get_object_or_404(entries.field(tournament), pk=entry)
    context = {
        "tournament": tournament,
        "entry": player,
        "chair": seats.chair_of(player),
        "place": standings.places(tournament).get(entry),
        "rebuys": player.purchases.filter(kind=Purchase.Kind.REBUY).count(),
        "may_be_no_show": not registration.has_played(tournament, player),
        "hand": seats.open_hand_of(player),
        "free_seats": [t for t in seats.room(tournament).values() if t.taken and t.free],
    }
    return render(request, "console/sheets.html#player", context)


@director_page
def balance_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    proposal = moves.propose(tournament, seats.room(tournament))
    longest = proposal.source.taken.values() if proposal else ()
    source = seats.occupied(tournament).filter(entry__in=longest)
    context = {"proposal": proposal, "seats": source.select_related("entry__player")}
    return render(request, "console/sheets.html#balance", context)


@director_page
def link_sheet(
    request: HttpRequest, tournament: Tournament, screen: str = "", table: int | None = None
) -> HttpResponse:
    if table is None:
        path = reverse(screen, args=[tournament.code])
    else:
        secret = get_object_or_404(seats.tables(tournament), number=table).dealer_secret
        path = reverse("dealer-link", args=[secret])
    context = {"screen": screen, "table": table, "path": path, "link": shareable(request, path)}
    return render(request, "console/sheets.html#link", context)
