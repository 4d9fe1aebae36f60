"""The sheets that take stacks: the pick-up, and an all-in by a player who was not counted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from poker import short_names
from screens.table.guards import table_page
from tables.hands import missed_hands, stored_hands
from tables.models import Table
from tournaments.models import Tournament


@table_page
def pick_up_sheet(request: HttpRequest, tournament: Tournament, table: Table) -> HttpResponse:
    """Start blank after missed hands, unless the dealer asks for the last known stacks."""
    seated = list(table.seats.select_related("entry__player"))
    last = stored_hands.latest(table)
    is_doubtful = stored_hands.is_doubtful(table, last)
    is_stale = is_doubtful or missed_hands.at_table(tournament, table, last, timezone.now())
    may_be_right = not is_doubtful and not missed_hands.has_untracked_bust(tournament, table, last)
    is_filled = not is_stale or (may_be_right and "last_known" in request.GET)
    stacks = {s.entry_id: s.entry.stack for s in seated if is_filled and not s.entry.is_uncounted}
    chosen = request.GET.dict()
    if not is_stale and len(seated) > 1:
        coming = stored_hands.coming_positions(table, last, [seat.number for seat in seated])
        by_seat = {seat.number: str(seat.entry_id) for seat in seated}
        chosen = {
            "big_blind": by_seat[coming.big_blind],
            "dead_small_blind": "" if coming.small_blind in by_seat else "on",
            "dead_button": "" if coming.button in by_seat else "on",
        }
    short = short_names.at_a_table(seat.entry.name for seat in seated)
    context = {
        "tournament": tournament,
        "table": table,
        "rows": [
            (
                seat.entry,
                short[seat.entry.name],
                request.GET.get(f"stacks-{seat.entry_id}") or stacks.get(seat.entry_id),
            )
            for seat in seated
        ],
        "chosen": chosen,
        "may_fill": may_be_right and not is_filled,
        "had": sum(seat.entry.stack for seat in seated),
    }
    return render(request, "table/pick_up_sheet.html", context)


@table_page
def all_in_sheet(
    request: HttpRequest, tournament: Tournament, table: Table, entry: int
) -> HttpResponse:
    context = {"table": table, "seat": get_object_or_404(table.seats, entry=entry)}
    return render(request, "table/all_in_sheet.html", context)
