"""The console's sheets that show a link and its QR code."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from screens import code_entry
from screens.guards import director_page, floor_page
from screens.host.views.signing_in import device_link
from screens.links import shareable
from tables import seats
from tournaments.models import Tournament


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
