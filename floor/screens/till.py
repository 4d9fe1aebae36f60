"""The console's money: the pool and its prizes, and the cash box."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from floor import dealmaking
from players import bounties, cashbox, editions, entries, prizes, selling, standings
from players.models import Entry
from poker.event.deals import TITLES
from poker.event.offers import EXTRAS, Offer, Sale
from poker.event.settling import BOX, HOST, Party
from tournaments.models import Tournament

TemplateContext = dict[str, Any]

_VERBS = {Sale.REBUY: "Rebuy", Sale.RE_ENTRY: "Re-enter", Sale.ADD_ON: "Add-on"}


class Priced(NamedTuple):
    """A button that sells something."""

    sale: Sale
    verb: str
    price: int
    bought: int


def priced(tournament: Tournament, entry: Entry, sales: Iterable[Sale]) -> list[Priced]:
    return [
        Priced(s, _VERBS[s], tournament.offer(s).price, selling.bought(entry, s)) for s in sales
    ]


def debts(tournament: Tournament) -> dict[Party, int]:
    """By player. A host who keeps no cash box never sees any."""
    if not tournament.keeps_cash_box:
        return {}
    return {party: -owed for party, owed in cashbox.balances(tournament).items() if owed < 0}


def offers(tournament: Tournament, now: datetime) -> list[tuple[Sale, Offer, str]]:
    on_offer = [sale for sale in EXTRAS if tournament.offer(sale).offered]
    return [(s, tournament.offer(s), selling.why_closed(tournament, now, s)) for s in on_offer]


def money(tournament: Tournament, now: datetime) -> TemplateContext:
    totals, tally = entries.totals(tournament), bounties.tally(tournament)
    ladder, names = standings.ladder(tournament, totals), _latest_entries(tournament)
    by_entry = {entry.pk: entry.name for entry in names.values()}
    extras = entries.purchases(tournament).filter(kind__in=_VERBS)
    counts = Counter(extras.order_by("entry__player__key").values_list("entry__player", "kind"))
    is_open = not tournament.finished_at and not tournament.deals
    may_deal = tournament.started_at and not tournament.finished_at and not tournament.head_count
    return {
        "totals": totals,
        "prizes": ladder,
        "sold": [
            (sale, count, count * tournament.offer(sale).price)
            for sale in Sale
            if (count := totals.sold[sale])
        ],
        "offers": offers(tournament, now),
        "extras": [
            (names[player].name, Sale(kind), count) for (player, kind), count in counts.items()
        ],
        "hunters": [
            (names[p].name, tally.knockouts[p], won) for p, won in tally.won.most_common() if won
        ],
        "unclaimed": tally.unclaimed,
        "deals": [
            (
                TITLES[deal["method"]],
                [
                    (by_entry[e], share)
                    for e, share in zip(deal["entries"], deal["shares"], strict=True)
                ],
                deal["left"],
            )
            for deal in tournament.deals
        ],
        "deal_is_outdated": bool(tournament.deals) and editions.is_corrected(tournament),
        "is_open": is_open,
        "bubble_prize": is_open
        and 0 < len(ladder) < totals.entries
        and prizes.usual_for_the_bubble(tournament, ladder),
        "may_deal": may_deal and ladder and totals.live <= dealmaking.MOST_PLAYERS,
    }


def cash_box(tournament: Tournament, now: datetime) -> TemplateContext:
    players = _latest_entries(tournament)
    owed, charged = cashbox.balances(tournament), cashbox.charges(tournament)
    held = cashbox.holdings(cashbox.payments(tournament))
    names: dict[Party, str] = {BOX: "the box", HOST: "the host"}
    names |= {player: entry.name for player, entry in players.items()}
    lines = cashbox.settlement(tournament)
    accounts = [
        {
            "entry": entry,
            "charged": charged[p],
            "paid": -held[p],
            "won": owed[p] + charged[p] + held[p],
            "owes": -owed[p],
            "due": owed[p],
        }
        for p, entry in sorted(players.items(), key=lambda item: item[1].player.key)
        if charged[p] or held[p]
    ]
    return {
        "totals": entries.totals(tournament),
        "in_box": held[BOX],
        "with_host": held[HOST],
        "unpaid": sum(-owed[player] for player in players if owed[player] < 0),
        "accounts": sorted(accounts, key=lambda account: not account["owes"]),
        "lines": [(line, names[line.transfer.payer], names[line.transfer.payee]) for line in lines],
        "is_settled": tournament.finished_at and all(line.paid_by for line in lines),
        "has_begun": any(line.paid_by for line in lines),
    }


def _latest_entries(tournament: Tournament) -> dict[int, Entry]:
    """By player, no-shows included."""
    everyone = Entry.objects.filter(tournament=tournament).select_related("player").order_by("pk")
    return {entry.player_id: entry for entry in [*everyone, *entries.field(tournament)]}
