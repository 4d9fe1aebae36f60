"""The players' pages: for anyone with the code, and with no account."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST

from floor import dispatch
from players import entries, placings
from screens.guards import tournament_page
from screens.live import responses
from screens.live.snapshots import Audience
from screens.phone import page_data
from tournaments.access import roles
from tournaments.commands.journal import Origin
from tournaments.models import Command, Tournament


def _audience(tab: str) -> Audience:
    if tab not in page_data.TABS:
        raise Http404
    return Audience("phone", tab=tab)


@tournament_page
def page(request: HttpRequest, tournament: Tournament, tab: str = "tonight") -> HttpResponse:
    tabs = [name for name in page_data.TABS if name != "players" or not tournament.head_count]
    return responses.live_page(
        request, "phone/page.html", tournament, _audience(tab), tab=tab, tabs=tabs
    )


@tournament_page
def stream(request: HttpRequest, tournament: Tournament, tab: str) -> HttpResponse:
    return responses.stream(request, tournament, _audience(tab))


@tournament_page
def names(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    players = {entry.player for entry in entries.field(tournament)}
    context = {"players": sorted(players, key=lambda player: player.key)}
    return render(request, "phone/names_sheet.html", context)


@tournament_page
def search(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.search(request, tournament, on_the_console=False)


@tournament_page
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    paid = placings.paid_places(tournament, entries.totals(tournament))
    return render(request, "parts/money/prizes.html", {"tournament": tournament, "prizes": paid})


@tournament_page
def card(request: HttpRequest, tournament: Tournament, player: int) -> HttpResponse:
    context = page_data.card(tournament, player, timezone.now()) | {"tournament": tournament}
    return render(request, "phone/my_seat.html", context)


@require_POST
@tournament_page
def call(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def submit() -> Command:
        origin = Origin(f"phone {responses.idempotency_key(request)}", roles.PLAYER)
        return dispatch.submit(tournament, "call_from_phone", request.POST, origin)

    return responses.answer_tap(request, submit)
