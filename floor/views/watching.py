"""Pages for anyone with the code: finding a tournament."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from tournaments.models import Tournament

_STILL_TONIGHT = timedelta(hours=6)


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
        "none_open": not settings.IS_PUBLIC
        and not Tournament.objects.filter(finished_at=None).exists(),
    }
    response = render(request, f"{screen}/find.html", context)
    if screen == "tv" and context["none_open"] and not code:
        response["Refresh"] = "15"  # The TV is often set up before the tournament is.
    return response


def only_tournament() -> Tournament | None:
    """On a home network. In public that would give the code away."""
    if settings.IS_PUBLIC:
        return None
    running, coming = Q(status=Tournament.Status.RUNNING), Q(status=Tournament.Status.SETUP)
    for wanted in (running, coming, Q(finished_at__gt=timezone.now() - _STILL_TONIGHT)):
        if found := list(Tournament.objects.filter(wanted)[:2]):
            return found[0] if len(found) == 1 else None
    return None
