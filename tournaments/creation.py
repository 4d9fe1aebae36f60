"""Make a new tournament, with its own copy of the schedule and of the house's settings."""

from collections.abc import Sequence
from datetime import date, time
from random import Random
from typing import Any, NotRequired, TypedDict

from django.db.models import QuerySet

from common.tokens import digest
from poker.event.offers import StoredOffers, following_the_break
from poker.event.schedules import Period
from tournaments import house, levels, locality, rulebook
from tournaments.commands.journal import Origin
from tournaments.models import Tournament

# It has no vowels, so that a code spells no word, and no character that looks like another.
_CODE_ALPHABET = "BCDFGHJKMNPQRTVWXZ34679"
CODE_LENGTH = 5


class Settings(TypedDict):
    name: str
    buy_in: int
    currency: str
    locale: NotRequired[str]
    league_id: NotRequired[int | None]
    offers: NotRequired[StoredOffers]
    time_zone: str
    starting_stack: int
    table_size: int
    variant: NotRequired[str]
    planned_date: NotRequired[date | None]
    planned_time: NotRequired[time | None]
    venue: NotRequired[str]
    guests_may_reply: NotRequired[bool]


def create(
    settings: Settings, *, schedule: Sequence[Period], antes: str, game: str, origin: Origin
) -> Tournament:
    """Create a tournament, or return the one that was created under the same idempotency key.

    Call this inside `transactions.writing`.
    """
    home = house.locked(first=settings)
    tournament, is_new = Tournament.objects.get_or_create(
        creation_key=digest(origin.key),
        defaults={
            **house.values_of(home, *house.COPIED),
            **locality.with_figures(home, settings),
            "offers": following_the_break(settings.get("offers", {}), schedule),
            "code": unused_code(Tournament.objects.all(), origin.rng),
            "antes": antes,
            "game": game,
            "clock_remaining_ms": schedule[0].length_ms,
            "created_at": origin.clock(),
        },
    )
    if is_new:
        levels.store(tournament, [levels.Row(None, period) for period in schedule])
        rulebook.store(tournament, list(map(rulebook.Row._make, home.rules)))
    return tournament


def unused_code(rows: QuerySet[Any], rng: Random) -> str:
    while True:
        code = "".join(rng.choices(_CODE_ALPHABET, k=CODE_LENGTH))
        if not rows.filter(code=code).exists():
            return code
