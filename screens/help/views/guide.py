"""The guide for new players. Opened from a night of Omaha, it points to that game first."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from poker import guide
from poker.event import conduct, schedules
from poker.hand.structures import Limit
from screens.help import nights
from screens.links import came_from


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    tonight = {"code": came_from(request), "variant": nights.variant_now(nights.in_query(request))}
    return render(request, "help/guide/page.html", examples() | tonight)


@cache
def examples() -> dict[str, object]:
    return {
        "rankings": guide.rankings(),
        "hand": guide.whole_hand(),
        "all_in": guide.all_in(),
        "betting": guide.betting(),
        "cap": Limit().cap,
        "levels": schedules.preset_schedule(
            schedules.WORLD_SERIES, stack=10_000, antes=schedules.Antes.EVERY_PLAYER
        ),
        "disputes": guide.disputes(),
        "omaha": guide.omaha_disputes(),
        "rules": [text for _, text in conduct.HOUSE_RULES],
        "penalty": conduct.penalty_label(conduct.USUAL_PENALTY),
        "words": guide.words(),
        "draw": guide.flush_draw(),
    }
