"""What a help page takes from the night that it was opened from: the game and the language."""

from django.http import HttpRequest
from django.utils import timezone

from common import languages
from poker.hand.variants import HOLDEM, VARIANTS, Variant
from screens.guards import floor_role, with_code
from screens.links import came_from
from tournaments import house
from tournaments.models import Tournament


def in_query(request: HttpRequest) -> Tournament | None:
    return with_code(code) if (code := came_from(request)) else None


def variant_now(night: Tournament | None) -> Variant:
    """A level that is only timed has no variant, so it takes the night's own."""
    if night is None:
        return HOLDEM
    return night.game_now(timezone.now()).variant or VARIANTS[night.variant]


def is_from_console(request: HttpRequest, night: Tournament) -> bool:
    return request.GET.get("back") == "console" and bool(floor_role(request, night))


def language(request: HttpRequest, night: Tournament | None) -> str:
    """Guests get the night's language, or else the house's. A director's own pages are English."""
    if night is None:
        return languages.ENGLISH if request.user.is_authenticated else house.current().language
    return languages.ENGLISH if is_from_console(request, night) else night.language
