"""What a tournament sells: whether a sale is still open, and at what price."""

from collections.abc import Mapping
from datetime import datetime

from django.utils.translation import gettext

from common import money
from players import entries
from players.models import Entry, Purchase
from poker.event.offers import ENTRIES, Offer, Sale
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from poker.words import capitalised, listed
from tournaments.access import roles
from tournaments.commands.context import Context
from tournaments.models import Tournament
from tournaments.words import sale_words


def why_closed(
    tournament: Tournament, now: datetime, sale: Sale, entry: Entry | None = None
) -> str:
    """The reason why this cannot be bought now, or "" if it can.

    A player who was offered a rebuy or a re-entry in time may still take it after the last level.
    """
    offer = tournament.offer(sale)
    if not offer.offered:
        return gettext("This tournament has no %(sales)s.") % {"sales": sale_words.plural(sale)}
    if tournament.deals:
        return gettext("The players have made a deal, so nothing more is sold.")
    is_open = offer.is_open(tournament.schedule, tournament.clock_at(now).position)
    if not is_open and not (
        entry and entry.eliminations.filter(offered=True, level__lte=offer.until).exists()
    ):
        return gettext("%(sales)s closed after level %(level)s.") % {
            "sales": capitalised(sale_words.plural(sale)),
            "level": offer.until,
        }
    if entry and offer.limit and times_bought(entry, sale) >= offer.limit:
        noun = sale_words.noun(sale) if offer.limit == 1 else sale_words.plural(sale)
        return gettext("%(name)s has had the %(limit)s %(sales)s allowed.") % {
            "name": entry.name,
            "limit": offer.limit,
            "sales": noun,
        }
    return ""


def times_bought(entry: Entry, sale: Sale) -> int:
    """How many this player has bought in this tournament, over all of their entries."""
    return (
        entries.purchases(entry.tournament).filter(entry__player=entry.player_id, kind=sale).count()
    )


def require_open(
    context: Context, sale: Sale, entry: Entry | None = None, *, override: bool, newcomers: int = 0
) -> bool:
    """Refuse a sale that is closed, unless it is overridden. Return whether it was."""
    tournament = context.tournament
    context.require_unfinished()
    context.require_no_deal()
    reason = why_closed(tournament, context.now, sale, entry)
    most = tournament.offer(Sale.LATE_ENTRY).limit  # It holds before the start too.
    if not reason and newcomers and most and entries.totals(tournament).entries + newcomers > most:
        reason = f"The field is limited to {figure(most)} players."
    if reason and context.role == roles.DEALER:
        raise Refusal(" ".join([reason, gettext("Only the director can allow it.")]))
    if reason and not override:
        raise Refusal(reason, Remedy(gettext("Allow it anyway")))
    return bool(reason)


def new_purchase(context: Context, entry: Entry, sale: Sale) -> Purchase:
    """An unsaved purchase at the tournament's current price."""
    offer = context.tournament.offer(sale)
    return Purchase(
        entry=entry,
        kind=sale,
        amount=offer.price,
        fee=offer.fee,
        bounty=offer.bounty,
        chips=offer.chips,
        sequence=context.tournament.sequence,
        at=context.now,
    )


def terms(tournament: Tournament) -> dict[Sale, Offer]:
    return {sale: tournament.offer(sale) for sale in Sale}


def reprice(tournament: Tournament, before: Mapping[Sale, Offer]) -> None:
    """Apply new prices to what has been sold. The chips that were handed over do not change."""
    for sale, offer in terms(tournament).items():
        _require_price_covers_its_parts(tournament, sale, offer)
        if offer != before[sale]:
            sold = Purchase.objects.filter(entry__tournament=tournament, kind=sale)
            sold.update(amount=offer.price, fee=offer.fee, bounty=offer.bounty)


def _require_price_covers_its_parts(tournament: Tournament, sale: Sale, offer: Offer) -> None:
    parts = {
        "the fee": offer.fee,
        "the bounty": offer.bounty,
        "the season's amount": tournament.season_amount if sale in ENTRIES else 0,
    }
    if sum(parts.values()) <= offer.price:
        return
    named = [name for name, amount in parts.items() if amount]
    what = capitalised(listed(named))
    total, price = (money.written(n, tournament) for n in (sum(parts.values()), offer.price))
    one = "an add-on" if sale is Sale.ADD_ON else f"a {sale.noun}"
    where = "under Rebuys, bounties and fees, on the Money tab"
    if len(named) == 1:
        raise Refusal(f"{what} is {total}, and {one} costs only {price}. Lower it {where}.")
    raise Refusal(f"{what} come to {total}, and {one} costs only {price}. Lower them {where}.")
