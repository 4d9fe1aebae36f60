"""Store the report with which a TV or a table's screen says that it is on."""

from django.http import HttpRequest
from django.utils import timezone

from screens.parts.forms import PresenceForm
from tournaments import televisions
from tournaments.models import Tournament


def record_presence(
    request: HttpRequest, tournament: Tournament, table: int | None = None
) -> PresenceForm:
    """Store the report in the query string, if it is valid."""
    form = PresenceForm(request.GET)
    if not form.is_valid():
        return form
    data = form.cleaned_data
    if data["gone"]:
        televisions.leave(tournament, data["key"])
    else:
        televisions.report(
            tournament,
            data["key"],
            browser=request.headers.get("User-Agent", ""),
            sound=data["sound"],
            tested=data["tested"] or 0,
            now=timezone.now(),
            table=table,
        )
    return form
