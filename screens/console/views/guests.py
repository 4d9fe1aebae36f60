"""The console's sheets for adding guests and for acting on one guest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from players import roster
from players.guests import guest_list, reserves
from players.models import Guest
from screens.console import debts
from screens.guards import floor_page
from tournaments.models import Tournament


@floor_page
def add_guests_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    listed = set(guest_list.of(tournament).values_list("player", flat=True))
    regulars = [player for player in roster.regulars(tournament) if player.pk not in listed]
    unlisted = {player.pk for player in regulars}
    context = {
        "tournament": tournament,
        "regulars": regulars,
        "to_tick": [player for player in roster.last_time(tournament) if player in unlisted],
    }
    return render(request, "console/sheets/guests/add_guests.html", context)


@floor_page
def guest_sheet(request: HttpRequest, tournament: Tournament, guest: int) -> HttpResponse:
    row = get_object_or_404(guest_list.of(tournament), pk=guest)
    queue = list(guest_list.reserves(tournament).values_list("pk", flat=True))
    context = {
        "tournament": tournament,
        "guest": row,
        "is_here": not guest_list.not_here(tournament).filter(pk=guest).exists(),
        "earlier_debt": debts.notes(tournament).get(row.player_id),
        "answers": Guest.ANSWERS,
        "places": reserves.places(tournament),
        "number": queue.index(guest) + 1 if guest in queue else 0,
        "reserves": len(queue),
    }
    return render(request, "console/sheets/guests/guest.html", context)
