"""The guard on a table's pages: for the holder of its link, and for whoever runs the floor."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from tables import seats
from tournaments import access
from tournaments.models import Tournament
from tournaments.pages import View, floor_role, tournament_page, withdrawn_stream
from tournaments.prepared import first


def table_page(view: View) -> View:
    @wraps(view)
    def guarded(
        request: HttpRequest, tournament: Tournament, number: int, **kwargs: Any
    ) -> HttpResponse:
        table = first(seats.numbered(tournament, number))
        if table is None:
            raise Http404
        if not (
            access.holds(request.session, table.dealer_secret) or floor_role(request, tournament)
        ):
            if request.headers.get("Accept") == "text/event-stream":
                return withdrawn_stream()
            posts = [(access.DEALER, tournament.code, number), (access.HELPER, tournament.code)]
            had_a_link = any(access.has_been(request.session, *post) for post in posts)
            page = "access/withdrawn.html" if had_a_link else "dealer/no_link.html"
            return render(request, page, status=403)
        return view(request, tournament, table, **kwargs)

    return tournament_page(guarded)
