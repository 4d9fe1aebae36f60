"""The dealer's screen, for the holder of the table's link and for directors."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from floor import commands
from floor.live.snapshots import Audience
from floor.views import responses
from tables import links, seats
from tables.models import Table
from tournaments.journal import Origin
from tournaments.models import Command, Tournament
from tournaments.pages import View, tournament_page


def _table_page(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(
        request: HttpRequest, tournament: Tournament, number: int, **kwargs: Any
    ) -> HttpResponse:
        table = get_object_or_404(seats.tables(tournament), number=number)
        if not (request.user.is_authenticated or links.is_admitted(request.session, table)):
            return render(request, "dealer/no_link.html", status=403)
        return view(request, tournament, table, **kwargs)

    return tournament_page(guarded)


def _audience(request: HttpRequest, table: Table) -> Audience:
    secret = None if request.user.is_authenticated else table.dealer_secret
    return Audience("dealer", table.number, secret)


@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Trade the link for a session, so that the secret is not on show all night."""
    table = Table.objects.filter(dealer_secret=secret).first()
    if table is None:
        return render(request, "dealer/no_link.html", status=403)
    links.admit(request.session, table)
    return redirect("dealer", table.tournament.code, table.number)


@_table_page
def page(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    audience = _audience(request, table)
    return responses.live_page(request, "dealer/page.html", tournament, audience, table=table)


@_table_page
def stream(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    return responses.stream(request, tournament, _audience(request, table))


@_table_page
def seat_sheet(
    request: HttpRequest, tournament: Tournament, table: Table, entry: int
) -> HttpResponse:
    seat = get_object_or_404(table.seats, entry=entry)
    context = {"table": table, "seat": seat, "hand": seats.open_hand_of(seat.entry)}
    return render(request, "dealer/seat_sheet.html", context)


@require_POST
@_table_page
def tap(request: HttpRequest, tournament: Tournament, table: Table, kind: str) -> HttpResponse:
    if kind not in commands.TABLE_KINDS:
        raise Http404

    def submit() -> Command:
        role = "director" if request.user.is_authenticated else "dealer"
        origin = Origin(responses.idempotency_key(request), role, request.user.pk)
        return commands.submit_at_table(tournament, table.number, kind, request.POST, origin)

    return responses.answer_tap(request, submit)
