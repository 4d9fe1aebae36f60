"""The console's sheets for a table, a seat, a swap and balancing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from players import entries
from screens.console import table_pictures
from screens.guards import floor_page
from screens.parts import player_lists
from tables import seats
from tables.seating import proposals
from tournaments.models import Tournament


@floor_page
def swap_sheet(request: HttpRequest, tournament: Tournament, entry: int) -> HttpResponse:
    others = seats.occupied(tournament).exclude(entry=entry).order_by("entry__player__key")
    context = {
        "tournament": tournament,
        "entry": get_object_or_404(entries.field(tournament), pk=entry),
        "seats": others.select_related("entry__player"),
    }
    return render(request, "console/sheets/seating/swap.html", context)


@floor_page
def table_sheet(
    request: HttpRequest, tournament: Tournament, number: int, seat: int | None = None
) -> HttpResponse:
    layout = seats.room(tournament).get(number)
    if layout is None:
        raise Http404
    context: dict[str, object] = {"tournament": tournament, "layout": layout, "seat": seat}
    # The Room tab does not draw a large field's seats, so they are listed here.
    if player_lists.is_large_field(tournament):
        context |= {"is_large_field": True, "is_helper": not request.user.is_authenticated}
        context["dealt_at"] = table_pictures.dealt_at(tournament)
        context["found"] = player_lists.describe(tournament, list(layout.taken.values()))
        context["empty"] = [n for n in range(1, layout.size + 1) if n not in layout.taken]
    return render(request, f"console/sheets/seating/{'seat' if seat else 'table'}.html", context)


@floor_page
def balance_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    proposal = proposals.current(tournament, seats.room(tournament))
    movable = proposal.table.movable.values() if proposal and proposal.table else ()
    source = seats.occupied(tournament).filter(entry__in=movable)
    context = {
        "tournament": tournament,
        "proposal": proposal,
        "mark": proposals.mark(proposal),
        "seats": source.select_related("entry__player"),
    }
    return render(request, "console/sheets/seating/balance.html", context)
