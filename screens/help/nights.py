"""What a help page takes from the night that it was opened from: the game and the language."""

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from common import languages
from poker.event.clock import level_just_ended
from poker.hand.variants import HOLDEM, VARIANTS, Variant
from screens.guards import floor_role, with_code
from screens.links import came_from
from screens.parts import game_names
from tournaments import house
from tournaments.models import Tournament


def in_query(request: HttpRequest) -> Tournament | None:
    return with_code(code) if (code := came_from(request)) else None


def variant_now(night: Tournament | None) -> Variant:
    """A level that is only timed has no variant, so it takes the night's own."""
    if night is None:
        return HOLDEM
    return night.game_now(timezone.now()).variant or VARIANTS[night.variant]


def caution(night: Tournament | None) -> str:
    """Warn that the hand in question may not be in the game that the page has opened in."""
    if night is None or night.finished_at:
        return ""
    clock = night.clock_at(timezone.now())
    game, ended = night.game_at(clock.position), level_just_ended(clock, night.schedule)
    if game.variant is None:
        warning = gettext("This level is %(game)s, which this page does not know.")
        return warning % {"game": game.label}
    if ended is not None and night.game_at(ended)._replace(label="") != game._replace(label=""):
        warning = gettext("The last level was %(game)s. Check which game this hand was dealt in.")
        return warning % {"game": game_names.name(night.game_at(ended))}
    return ""


def is_from_console(request: HttpRequest, night: Tournament) -> bool:
    return request.GET.get("back") == "console" and bool(floor_role(request, night))


def language(request: HttpRequest, night: Tournament | None) -> str:
    """Guests get the night's language, or else the house's. A director's own pages are English."""
    if night is None:
        return languages.ENGLISH if request.user.is_authenticated else house.current().language
    return languages.ENGLISH if is_from_console(request, night) else night.language
