"""Prizes that are words, such as "the trophy". They go with the place, and are never money."""

from collections import Counter
from collections.abc import Mapping, Sized

from django.utils.translation import gettext, pgettext

from common import money
from common.phrases import listed
from tournaments.models import Tournament


def of_place(tournament: Tournament, place: int, sharing: int = 1) -> str:
    """What a place wins. Players who tie share the words of all the places that they cover."""
    covered = tournament.ladder.get("words", [])[place - 1 : place - 1 + sharing]
    if not (words := [each for each in covered if each]):
        return ""
    if len(words) == sharing and len(set(words)) == 1:  # There is one for each of them.
        return words[0]
    return gettext("%(prizes)s (shared)") % {"prizes": listed(words)}


def won(tournament: Tournament, places: Mapping[int, int]) -> dict[int, str]:
    """The words of each of these players who wins any. `places` must have everyone who ties."""
    if "words" not in tournament.ladder:
        return {}
    sharing = Counter(places.values())
    words = {place: of_place(tournament, place, count) for place, count in sharing.items()}
    return {player: words[place] for player, place in places.items() if words[place]}


def places_paid(tournament: Tournament, prizes: Sized, players: int) -> int:
    """How many places from the top all win something, be it money or words."""
    words, paid = tournament.ladder.get("words", [])[:players], len(prizes)
    while any(words[paid : paid + 1]):
        paid += 1
    return paid


def deal_title(method: str) -> str:
    """The name of a way to share the prizes in a deal. `method` is a key of `deals.TITLES`."""
    return {
        "icm": "ICM",
        "chip_chop": pgettext("deal", "Chip chop"),
        "even": pgettext("deal", "Even"),
        "custom": pgettext("deal", "Custom"),
    }[method]


def with_money(tournament: Tournament, amount: int, *words: str) -> str:
    """A whole prize, such as "$100 + the trophy"."""
    return " + ".join(filter(None, (money.written(amount, tournament) if amount else "", *words)))
