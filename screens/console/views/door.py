"""The door's search, and its sheet for a walk-in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from players import roster
from players.guests import guest_list
from screens.console import debts, door
from screens.guards import floor_page
from screens.parts import player_lists
from tournaments.models import Tournament


@floor_page
def search(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Find guests who are still to come, and say where anybody who has come is sitting."""
    asked = request.GET.get("q", "")[:60].strip()
    absent, more_absent = door.search(tournament, asked)
    found, more = player_lists.search(tournament, asked)
    context = {
        "tournament": tournament,
        "door": door.buttons(tournament),
        "absent": absent,
        "debt_notes": debts.notes(tournament),
        "found": found,
        "more": more + more_absent,
        "asked": asked and not absent,
        "on_the_console": True,
    }
    return render(request, "console/door/search.html#results", context)


@floor_page
def walk_in_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    names = {player.name for player in roster.regulars(tournament)}
    names.update(guest_list.not_here(tournament).values_list("player__name", flat=True))
    context = {
        "tournament": tournament,
        "door": door.buttons(tournament),
        "names": sorted(names, key=str.casefold),
    }
    return render(request, "console/door/walk_in.html", context)
