"""The demo: a running tournament of made-up players."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from common import money
from common.tokens import new_secret
from floor import dispatch, new_tournament
from poker.event.schedules import Antes, preset_schedule
from tables import seats
from tournaments import house
from tournaments.commands.journal import Origin
from tournaments.creation import Settings

_NAMES = (
    *("Alba", "Bruno", "Cleo", "Dmitri", "Esme", "Farid", "Greta", "Hiro", "Imani"),
    *("Jonas", "Keiko", "Luca", "Maren", "Nico", "Odette", "Paolo", "Quinn", "Rosa"),
)
_UNDER_WAY_FOR = timedelta(minutes=67)  # into level 4, which brings the first ante


def open_demo() -> tuple[str, dict[str, str]]:
    """Create the tournament. Return the path of its console, and those of its other screens."""
    began = timezone.now() - _UNDER_WAY_FOR
    home = house.current()
    settings = Settings(
        name="Friday Night Hold'em",
        buy_in=20 * money.unit(home),
        currency=home.currency,
        time_zone=home.time_zone,
        locale=home.locale,
        offers={"rebuy": {"offered": True, "until": 8}},
        starting_stack=10_000,
        table_size=10,
    )
    antes = Antes.EVERY_PLAYER
    tournament = new_tournament.create(
        settings,
        schedule=preset_schedule("standard", stack=10_000, antes=antes),
        antes=antes,
        names=_NAMES,
        origin=Origin(new_secret(), clock=lambda: began),
    )
    dispatch.submit(tournament, "start", {}, Origin(new_secret(), clock=lambda: began))
    # The first table has just been counted, so that its dealer can start at once.
    sitters = [entry for entry, *_ in seats.sitters(tournament, 1)]
    stacks = {str(entry): tournament.starting_stack for entry in sitters}
    pick_up = {"revision": 0, "big_blind": sitters[2], "stacks": stacks}
    dispatch.submit_at_table(tournament, 1, "pick_up", pick_up, Origin(new_secret()))
    return reverse("console", args=[tournament.code]), {
        "TV": reverse("tv", args=[tournament.code]),
        "Dealer": reverse("dealer-link", args=[seats.find_table(tournament, 1).dealer_secret]),
    }
