"""A player's public page in a league, and the whole season as one file."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from common import languages, transactions
from players.leagues import league_table
from players.models import Player
from screens.downloads import download
from screens.host import season_pages
from tournaments import house
from tournaments.models import League


@never_cache
def player_page(request: HttpRequest, code: str, member: int) -> HttpResponse:
    with transactions.reading(), languages.in_language_of(house.current()):
        league = get_object_or_404(League, code=code.upper())
        kept = get_object_or_404(Player, pk=member).merged_into_id or member
        row = next((row for row in league_table.standings(league) if row.player == kept), None)
        if row is None:
            raise Http404
        if kept != member:
            return redirect("league-player", league.code, kept)
        return render(request, "host/leagues/player.html", season_pages.player_page(league, row))


@never_cache
def file(request: HttpRequest, code: str) -> HttpResponse:
    with transactions.reading(), languages.in_language_of(house.current()):
        league = get_object_or_404(League, code=code.upper())
        # It is rendered without the request, so a director's copy is the same as anyone's.
        page = render_to_string("host/leagues/season_file.html", season_pages.whole_season(league))
    unindented = re.sub(r"\n\s+", "\n", page)
    return download(unindented, "text/html; charset=utf-8", f"{league.name}.html")
