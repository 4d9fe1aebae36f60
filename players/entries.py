"""Who is in a tournament, and the chips and money that they have brought to it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.utils.translation import gettext

from common import money
from common.compiled_queries import first, prepared
from players.models import Entry, Purchase
from poker.event import season_cuts
from poker.event.fixed_prizes import Trouble
from poker.event.offers import ENTRIES, Sale
from poker.refusal import Refusal
from tournaments import prize_table
from tournaments.models import Tournament
from tournaments.read_cache import cached

MAX_ENTRIES = 2_000
_PLACED = (Entry.Status.LIVE, Entry.Status.OUT)
# A group of purchases: their kind, the buyers' status and their count, and then the sums of their
# chips, the buyers' forfeited and bonus chips, and their prices, fees and bounties.
_Sales = tuple[str, str, int, int, int | None, int, int, int, int]


class Totals(NamedTuple):
    """A tournament's figures. takings + from_host = pool + bounties + fees + season_cut.

    In a league's final, the tournament's `from_pot` is added to the left side.
    """

    entries: int  # one for each player, however often they have come back
    live: int
    sold: Counter[Sale]
    chips: int
    takings: int
    fees: int
    bounties: int
    season_cut: int
    from_host: int  # added money, and whatever the guarantee lacks
    pool: int
    planned: list[int]  # the prizes, before any bubble is paid
    prizes: list[int]
    rounded_to: int  # 0 if the prizes are exact shares
    trouble: Trouble | None  # with the fixed prizes
    taken: Counter[Sale]  # the takings, by what was sold

    @property
    def rebuys(self) -> int:
        return self.sold[Sale.REBUY]

    @property
    def average_stack(self) -> int:
        return self.chips // self.live if self.live else 0


def field(tournament: Tournament) -> QuerySet[Entry]:
    """Each player's latest entry."""
    entries = Entry.objects.filter(tournament=tournament, status__in=_PLACED)
    return entries.select_related("player").order_by("pk")


def live(tournament: Tournament) -> QuerySet[Entry]:
    return field(tournament).filter(status=Entry.Status.LIVE)


def find(tournament: Tournament, entry_id: int) -> Entry:
    """An entry of the field. Refuse if it has been withdrawn or replaced by a re-entry."""
    if entry := first(_with_id(tournament, entry_id)):
        return entry
    gone = find_any(tournament, entry_id)
    if gone.status == Entry.Status.REPLACED:
        raise Refusal(
            gettext("%(name)s has re-entered since. Undo that first, or look again.")
            % {"name": gone.name}
        )
    raise Refusal(
        gettext("%(name)s has been taken off the list since. Undo that first, or look again.")
        % {"name": gone.name}
    )


def find_any(tournament: Tournament, entry_id: int) -> Entry:
    """An entry of any status. A no-show, for example, may still be owed a refund."""
    if entry := Entry.objects.filter(tournament=tournament, pk=entry_id).first():
        return entry
    raise Refusal(f"This tournament has no entry {entry_id}.")


@prepared
def with_ids(tournament: Tournament, wanted: list[int]) -> QuerySet[Entry]:
    return field(tournament).filter(pk__in=wanted)


@prepared
def _with_id(tournament: Tournament, entry: int) -> QuerySet[Entry]:
    """Unlike `__in`, an exact lookup copes with a number that is too big for the database."""
    return field(tournament).filter(pk=entry)


def names(wanted: list[int]) -> list[str]:
    """The names of these entries, in the same order, whatever their status."""
    by_id = dict(_names(wanted))
    return [by_id[entry] for entry in wanted]


@prepared
def _names(wanted: list[int]) -> QuerySet[Entry, tuple[int, str]]:
    return Entry.objects.filter(pk__in=wanted).values_list("pk", "player__name")


def require_live(entry: Entry) -> None:
    if entry.status != Entry.Status.LIVE:
        raise Refusal(gettext("%(name)s is already out.") % {"name": entry.name})


def purchases(tournament: Tournament) -> QuerySet[Purchase]:
    """The purchases that count. A no-show's is left out, because it is refunded."""
    bought = Purchase.objects.filter(entry__tournament=tournament)
    return bought.exclude(entry__status=Entry.Status.WITHDRAWN)


def spending(tournament: Tournament) -> tuple[Counter[int], Counter[int]]:
    """By player, what they have spent, and how often they have rebought or re-entered."""
    spend, rebuys = Counter[int](), Counter[int]()
    for player, kind, amount in purchases(tournament).values_list(
        "entry__player", "kind", "amount"
    ):
        spend[player] += amount
        rebuys[player] += kind in (Sale.REBUY, Sale.RE_ENTRY)
    return spend, rebuys


@cached
def totals(tournament: Tournament) -> Totals:
    return _added_up(tournament, _sales(tournament))


def totals_with(tournament: Tournament, more: int) -> Totals:
    """The figures if this many more players bought in, each for the usual stack."""
    return _added_up(
        tournament, [*_sales(tournament), _at_list_price(tournament, Sale.BUY_IN, more)]
    )


def _added_up(tournament: Tournament, sales: Iterable[_Sales]) -> Totals:
    sold, taken = Counter[Sale](), Counter[Sale]()
    players: Counter[str] = Counter()
    chips, takings, fees, bounties = tournament.chips_raced, 0, 0, 0
    for sale, status, count, bought, forfeit, bonus, paid, fee, bounty in sales:
        chips += bought
        if sale in ENTRIES:
            players[status] += count
            chips += bonus - (forfeit or 0)
        if status != Entry.Status.WITHDRAWN:
            sold[Sale(sale)] += count
            taken[Sale(sale)] += paid
            takings, fees, bounties = takings + paid, fees + fee, bounties + bounty
    entries, left = sum(players[status] for status in _PLACED), players[Entry.Status.LIVE]
    if tournament.head_count:
        left = tournament.head_count["live"]
        chips += tournament.head_count.get("bonus", 0)

    stakes, note = takings - fees - bounties, tournament.note or money.unit(tournament)
    fixed = tournament.season_amount * sum(sold[sale] for sale in ENTRIES)
    cut = season_cuts.cut(stakes, fixed=fixed, percent=tournament.season_cut, note=note)
    raised = stakes - cut + tournament.from_pot
    pool = max(raised + tournament.added, tournament.guarantee)
    table = prize_table.for_pool(tournament, pool, entries)
    from_host = pool - raised
    return Totals(
        entries, left, sold, chips, takings, fees, bounties, cut, from_host, pool, *table, taken
    )


def _sales(tournament: Tournament) -> Iterator[_Sales]:
    if heads := tournament.head_count:
        for sale in Sale:
            yield _at_list_price(tournament, sale, heads.get(sale, 0))
        return
    yield from _sold(tournament)


def _at_list_price(tournament: Tournament, sale: Sale, count: int) -> _Sales:
    offer = tournament.offer(sale)
    amounts = (count * offer.price, count * offer.fee, count * offer.bounty)
    return sale, Entry.Status.LIVE, count, count * offer.chips, 0, 0, *amounts


@prepared
def _sold(tournament: Tournament) -> QuerySet[Purchase, _Sales]:
    chips = (Sum("chips"), Sum("entry__forfeit"), Sum("entry__bonus_chips"))
    amounts = (Sum("amount"), Sum("fee"), Sum("bounty"))
    bought = Purchase.objects.filter(entry__tournament=tournament)
    return bought.values_list("kind", "entry__status").annotate(Count("pk"), *chips, *amounts)
