"""The decorator that opens a table's pages to its dealer's link, helpers and directors."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from common import languages
from common.compiled_queries import first
from screens.guards import View, floor_role, tournament_page, withdrawn_stream
from tables import seats
from tournaments.access import roles, staff_links
from tournaments.models import Tournament


def table_page(view: View) -> View:
    @wraps(view)
    def guarded(
        request: HttpRequest, tournament: Tournament, number: int, **kwargs: Any
    ) -> HttpResponse:
        table = first(seats.numbered(tournament, number))
        if table is None:
            raise Http404
        if not (
            staff_links.holds(request.session, table.dealer_secret)
            or floor_role(request, tournament)
        ):
            if request.headers.get("Accept") == "text/event-stream":
                return withdrawn_stream()
            posts = [(roles.DEALER, tournament.code, number), (roles.HELPER, tournament.code)]
            had_a_link = any(staff_links.has_been(request.session, *post) for post in posts)
            page = "host/signing_in/withdrawn.html" if had_a_link else "table/no_link.html"
            with languages.in_language_of(tournament):
                return render(request, page, status=403)
        return view(request, tournament, table, **kwargs)

    return tournament_page(guarded)
