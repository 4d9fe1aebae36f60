"""The TV's page, its stream, its scenes, and the heartbeat that says it is on."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from floor import tonight
from poker.event.clock import epoch_ms
from screens import code_entry
from screens.guards import find_tournament, tournament_page, translated
from screens.links import shareable
from screens.live import responses
from screens.live.snapshots import TV
from screens.parts.presence import record_presence
from screens.tv.scenes import SCENES
from tournaments import logos
from tournaments.models import Logo, Tournament

_A_YEAR = 365 * 24 * 60 * 60


@tournament_page
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.live_page(request, "tv/page.html", tournament, TV)


@tournament_page
def stream(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return responses.stream(request, tournament, TV)


@tournament_page
@translated
def scene(request: HttpRequest, tournament: Tournament, name: str) -> HttpResponse:
    if name not in SCENES:
        raise Http404
    link = shareable(request, reverse("players", args=[tournament.code]))
    context = {"tournament": tournament, "link": link, "address": link.split("/")[2]}
    return render(
        request, f"tv/scenes/{name}.html", SCENES[name](tournament, timezone.now()) | context
    )


@csrf_exempt  # Anyone with the code may send it, so a forged request gains nothing.
@require_POST
def presence(request: HttpRequest, code: str) -> HttpResponse:
    tournament = find_tournament(code)
    form = record_presence(request, tournament)
    if not form.is_valid():
        return HttpResponse(status=400)
    opened, now = form.cleaned_data["opened"], timezone.now()
    # A TV that was left on another night moves on to a game that has become tonight's since.
    is_idle = (
        tournament.finished_at
        or tonight.is_later(tournament, now)
        or tonight.is_abandoned(tournament, now)
    )
    next_tournament = is_idle and code_entry.only_tournament()
    if (
        next_tournament
        and next_tournament != tournament
        and opened
        and epoch_ms(tonight.since(next_tournament, now)) > opened
    ):
        return HttpResponse(reverse("tv", args=[next_tournament.code]), content_type="text/plain")
    return HttpResponse(status=204)


@cache_control(max_age=_A_YEAR, immutable=True)
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    is_on_light = request.GET.get("theme") == Tournament.Theme.LIGHT
    shown = logos.visible(get_object_or_404(Logo, pk=digest), is_on_light=is_on_light)
    return HttpResponse(shown, content_type="image/webp")
