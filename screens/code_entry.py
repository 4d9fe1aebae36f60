"""Pages for anyone with the code: finding a tournament."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from floor import tonight
from tournaments.models import Tournament


@never_cache
def find(request: HttpRequest, screen: str) -> HttpResponse:
    """Ask for the code. A TV is spared that where there is only one tournament to show."""
    code = "".join(filter(str.isalnum, request.GET.get("code", ""))).upper()
    if code and Tournament.objects.filter(code=code).exists():
        return redirect(screen, code)
    if screen == "tv" and not code and (only := only_tournament()):
        return redirect(screen, only.code)
    context = {
        "code": code,
        "none_open": not settings.IS_PUBLIC and not tonight.unfinished(timezone.now()),
    }
    response = render(request, "tv/find.html" if screen == "tv" else "phone/find.html", context)
    if screen == "tv" and context["none_open"] and not code:
        response["Refresh"] = "15"  # The TV is often set up before the tournament is.
    return response


def only_tournament() -> Tournament | None:
    """On a home network. In public that would give the code away."""
    if settings.IS_PUBLIC:
        return None
    found = tonight.likeliest(timezone.now())
    return found[0] if len(found) == 1 else None
