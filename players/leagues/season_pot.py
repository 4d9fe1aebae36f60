"""A season's pot: what its nights have set aside, and what its final pays out.

Nothing stores that the pot is paid. It is paid for as long as the final exists and has finished.
"""

from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext

from common import money
from players.models import Edition
from poker.refusal import Refusal
from tournaments.models import Final, League, Tournament


class Pot(NamedTuple):
    """The money in one currency."""

    amount: int
    currency: str
    locale: str

    def __str__(self) -> str:
        return money.written(self.amount, self)


def set_aside(league: League) -> dict[str, Pot]:
    """What the finished nights have taken for the season, by currency."""
    cuts = Edition.objects.filter(tournament__league=league, current=True, season_cut__gt=0)
    style = ("tournament__currency", "tournament__locale")
    pots: dict[str, Pot] = {}
    for currency, locale, amount in (
        cuts.order_by(*style).values_list(*style).annotate(Sum("season_cut"))
    ):
        earlier = pots[currency].amount if currency in pots else 0
        pots[currency] = Pot(earlier + amount, currency, locale)
    return pots


def held(league: League, currency: str) -> int:
    """What has been set aside in one currency, whether or not it has been paid out."""
    pot = set_aside(league).get(currency)
    return pot.amount if pot else 0


def unpaid(league: League) -> list[Pot]:
    pots, final = set_aside(league), final_of(league)
    if final and final.tournament.finished_at and (pot := pots.get(final.tournament.currency)):
        pots[pot.currency] = pot._replace(amount=pot.amount - final.tournament.from_pot)
    return [pot for pot in pots.values() if pot.amount > 0]


def final_of(league: League) -> Final | None:
    return Final.objects.filter(league=league).select_related("league", "tournament").first()


def final_at(tournament: Tournament) -> Final | None:
    """None unless this night is the final of a league that still exists."""
    rows = Final.objects.filter(tournament=tournament).select_related("league", "tournament")
    return rows.first() if tournament.is_final else None


def require_free_to_join(tournament: Tournament, league: int | None) -> None:
    """Refuse to count one season's final in another."""
    final = final_at(tournament)
    if final and league not in (None, final.league_id):
        raise Refusal(
            f"{tournament.name} is the final of {final.league.name}, "
            "so it cannot count in another season."
        )


def league_of(tournament: Tournament) -> League | None:
    """The league that a night counts in, or else the one whose final it is."""
    final = final_at(tournament)
    return tournament.league or (final.league if final else None)


def payout(final: Final) -> str:
    """Say what the final pays out of the pot, or has paid. The result is "" if that is nothing."""
    night = final.tournament
    facts = {"amount": money.written(night.from_pot, night), "final": night.name}
    if not night.from_pot:
        return ""
    if night.finished_at:
        return (
            gettext("Paid: %(amount)s of the season’s pot went to the prizes of %(final)s.") % facts
        )
    return gettext("%(amount)s of the season’s pot is to be paid out at %(final)s.") % facts


def change(final: Final) -> str:
    """Say how the pot differs from the one that the final was based on, or return ""."""
    night = final.tournament
    now = held(final.league, night.currency)
    amounts = {"then": final.pot, "now": now, "gap": abs(now - night.from_pot)}
    facts = {name: money.written(amount, night) for name, amount in amounts.items()}
    sentences = []
    if now != final.pot:
        sentences.append(
            gettext(
                "The nights had set aside %(then)s when the final’s share was chosen, "
                "and that is now %(now)s."
            )
        )
    if now < night.from_pot:
        sentences.append(
            gettext(
                "The final’s prizes take %(gap)s more than the pot has. That falls to the host."
            )
        )
    elif sentences and now > night.from_pot:
        sentences.append(gettext("The %(gap)s that is left over stays in the pot."))
    return " ".join(sentence % facts for sentence in sentences)
