"""The console's sheets that sell to, or take money from, many players at once."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from common import money
from screens.console import tick_lists
from screens.guards import floor_page
from screens.template_context import TemplateContext
from tournaments.models import Tournament


@floor_page
def add_on_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    is_director = request.user.is_authenticated
    context = tick_lists.for_add_ons(tournament, timezone.now(), is_director=is_director)
    return _tick_list(request, "console/sheets/money/add_on_list.html", tournament, context)


@floor_page
def payment_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = tick_lists.for_payments(tournament)
    return _tick_list(request, "console/sheets/money/payment_list.html", tournament, context)


def _tick_list(
    request: HttpRequest, template: str, tournament: Tournament, context: TemplateContext
) -> HttpResponse:
    shared = {"tournament": tournament, "unit": money.unit(tournament)}
    return render(request, template, context | shared)
