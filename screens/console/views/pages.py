"""The director's console: its tabs, its sheets and its taps."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from floor import dispatch
from players import entries
from screens import code_entry
from screens.console import money
from screens.console.page_data import TABS
from screens.guards import director_page, floor_page, origin_of
from screens.host.views.signing_in import device_link
from screens.links import shareable
from screens.live import responses
from screens.live.snapshots import Audience, signed_in
from screens.parts import player_lists
from tables import seats
from tables.seating import proposals
from tournaments.commands import registry
from tournaments.models import Command, Tournament

_PARENT_TABS = {"tv": "more", "cash": "money"}  # for tabs that are not in the tab bar


def _audience(request: HttpRequest, tournament: Tournament, tab: str) -> Audience:
    if tab not in TABS:
        raise Http404
    secret = None if request.user.is_authenticated else tournament.helper_secret
    return Audience("console", tab=tab, secret=secret, director=signed_in(request.user))


@floor_page
def page(request: HttpRequest, tournament: Tournament, tab: str = "floor") -> HttpResponse:
    audience = _audience(request, tournament, tab)
    unlisted = [*_PARENT_TABS, "room"] if tournament.head_count else list(_PARENT_TABS)
    tabs = [name for name in TABS if name not in unlisted]
    return responses.live_page(
        request,
        "console/page.html",
        tournament,
        audience,
        tab=tab,
        tabs=tabs,
        parent=_PARENT_TABS.get(tab),
    )


@floor_page
def stream(request: HttpRequest, tournament: Tournament, tab: str) -> HttpResponse:
    return responses.stream(request, tournament, _audience(request, tournament, tab))


@require_POST
@floor_page
def tap(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    if kind not in registry.for_console():
        raise Http404

    def submit() -> Command:
        origin = origin_of(request, tournament, responses.idempotency_key(request))
        return dispatch.submit(tournament, kind, request.POST, origin, tapped=True)

    return responses.answer_tap(request, submit, afterwards=money.toast_context)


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


@floor_page
def link_sheet(
    request: HttpRequest, tournament: Tournament, screen: str = "", table: int | None = None
) -> HttpResponse:
    label = ""
    if screen == "tv" and code_entry.only_tournament() == tournament:
        path = reverse("find-tv")  # This is shorter to type with a remote control.
    elif screen in ("tv", "players"):
        path = reverse(screen, args=[tournament.code])
    elif not request.user.is_authenticated:
        raise PermissionDenied
    elif table is None:
        path = reverse("helper-link", args=[tournament.helper_secret])
    else:
        row = get_object_or_404(seats.tables(tournament), number=table)
        path, label = reverse("dealer-link", args=[row.dealer_secret]), row.label
    context = {
        "tournament": tournament,
        "screen": screen,
        "table": table,
        "label": label,
        "path": path,
        "link": shareable(request, path),
    }
    return render(request, "console/sheets/link.html", context)


@require_POST  # It creates a sign-in link.
@director_page
def add_device_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    link = device_link(request, reverse("console", args=[tournament.code]))
    return render(request, "host/signing_in/add_device.html#sheet", link)
