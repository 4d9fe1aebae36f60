"""The pages that ask for a tournament's code, on a phone or on a TV."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common import languages
from floor import tonight
from tournaments import house
from tournaments.models import Tournament


@never_cache
def find(request: HttpRequest, screen: str) -> HttpResponse:
    """Ask for the code. A TV goes straight to the tournament if there is only one to show."""
    code = "".join(filter(str.isalnum, request.GET.get("code", ""))).upper()
    if code and Tournament.objects.filter(code=code).exists():
        return redirect(screen, code)
    if screen == "tv" and not code and (only := only_tournament()):
        return redirect(screen, only.code)
    now = timezone.now()
    none_open = not settings.IS_PUBLIC and all(
        tonight.is_later(night, now) for night in tonight.unfinished(now)
    )
    context = {"code": code, "none_open": none_open}
    template = "tv/find.html" if screen == "tv" else "phone/find.html"
    with languages.in_language_of(house.current()):
        response = render(request, template, context)
    if screen == "tv" and none_open and not code:
        response["Refresh"] = "15"  # The TV is often set up before the tournament is.
    return response


def only_tournament() -> Tournament | None:
    """Return the one tournament that a TV could be meant to show.

    A public server never does, because that would give the tournament's code away.
    """
    if settings.IS_PUBLIC:
        return None
    found = tonight.likeliest(timezone.now())
    return found[0] if len(found) == 1 else None
