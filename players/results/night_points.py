"""The league points of one night: the scoring, the night's multiplier and the league's guests."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext

from common import money
from common.compiled_queries import first, prepared
from players.models import Multiplier, NonScorer
from poker.event import points
from poker.event.offers import Sale
from tournaments.models import League, Tournament
from tournaments.read_cache import cached


class Finish(NamedTuple):
    """What a player's points can depend on. Money is in the currency's minor unit."""

    player: int
    place: int
    spend: int
    prize: int
    knockouts: int
    rebuys: int


def award(tournament: Tournament, finishes: Iterable[Finish], *, field: int) -> dict[int, int]:
    """Each player's points. The league's guests are left out, but `field` includes them.

    It raises a `Refusal` if the league's own formula fails for any of them.
    """
    league = first(_league(tournament.league_id or 0))
    if league is None:
        return {}
    unit, times, guests = money.unit(tournament), multiplier(tournament), non_scorers(league.pk)
    return {
        finish.player: points.multiplied(
            league.scoring.points(
                field=field,
                place=finish.place,
                buy_in=tournament.buy_in / unit,
                spend=finish.spend / unit,
                knockouts=finish.knockouts,
                prize=finish.prize / unit,
                rebuys=finish.rebuys,
            ),
            times,
        )
        for finish in sorted(finishes, key=lambda finish: finish.place)
        if finish.player not in guests
    }


def worth(tournament: Tournament, prizes: Mapping[int, int], *, field: int) -> dict[int, int]:
    """The points of these places, given with their prizes, for one buy-in and no knockouts."""
    price = tournament.offer(Sale.BUY_IN).price
    # No player has a negative id, so none of these is taken for one of the league's guests.
    finishes = [Finish(-place, place, price, prize, 0, 0) for place, prize in prizes.items()]
    return {-player: won for player, won in award(tournament, finishes, field=field).items()}


def multiplier(tournament: Tournament) -> int:
    """What the night's points are multiplied by in its league, in thousandths."""
    found = first(_multipliers(tournament.league_id or 0, tournament))
    return found[0] if found else points.POINT


def multiplier_note(tournament: Tournament) -> str:
    """What to say wherever the night's points are shown, or "" if they are not multiplied."""
    times = multiplier(tournament) if tournament.league_id else points.POINT
    if times == points.POINT:
        return ""
    return gettext("Points include this night’s ×%(times)s") % {"times": points.written(times)}


def non_scorers(league: int) -> set[int]:
    """The ids of the players who are guests in this league."""
    return {player for (player,) in _non_scorers(league)}


@cached
def fingerprint(tournament: Tournament) -> int:
    """A checksum of the night's scoring, which the league changes without a command."""
    if not tournament.league_id or not (league := first(_league(tournament.league_id))):
        return 0
    rules = (league.scoring, multiplier(tournament), sorted(non_scorers(league.pk)))
    return zlib.crc32(repr(rules).encode())


@prepared
def _league(league: int) -> QuerySet[League]:
    return League.objects.filter(pk=league)


@prepared
def _multipliers(league: int, tournament: Tournament) -> QuerySet[Multiplier, tuple[int]]:
    return Multiplier.objects.filter(league=league, tournament=tournament).values_list("times")


@prepared
def _non_scorers(league: int) -> QuerySet[NonScorer, tuple[int]]:
    return NonScorer.objects.filter(league=league).values_list("player")
