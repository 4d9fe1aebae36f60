"""What has been paid, kept apart from what is owed, and who pays whom at the end."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from players import entries, placings
from players.models import Payment
from poker.event.settling import HOST, Party, Transfer, settle
from tournaments.models import Tournament
from tournaments.read_cache import once


class Line(NamedTuple):
    transfer: Transfer
    paid_by: int | None  # the command that ticked it off


def payments(tournament: Tournament) -> QuerySet[Payment]:
    return Payment.objects.filter(tournament=tournament).order_by("pk")


def holdings(rows: QuerySet[Payment]) -> Counter[Party]:
    """What each party has been handed, less what they have handed over."""
    held: Counter[Party] = Counter()
    for payer, payee, amount in _transfers(rows):
        held[payer] -= amount
        held[payee] += amount
    return held


@once
def in_hand(tournament: Tournament) -> Counter[Party]:
    """The holdings after every payment."""
    return holdings(payments(tournament))


@once
def charges(tournament: Tournament) -> Counter[Party]:
    """By player, the price of all that they have bought."""
    bought = entries.purchases(tournament).values_list("entry__player").annotate(Sum("amount"))
    return Counter(dict(bought))


def dues(tournament: Tournament) -> Counter[Party]:
    """What each party has coming to them if nobody had paid anything. A debt is negative.

    Prizes, bounties and the host's part count only once the tournament is over.
    """
    due: Counter[Party] = Counter()
    due.subtract(charges(tournament))
    if tournament.finished_at:
        won = placings.results(tournament).values_list("entry__player", "prize", "bounties")
        due.update({player: prize + bounty for player, prize, bounty in won})
        due[HOST] = -due.total()  # the fees and the season's cut, less what the host has added
    return due


@once
def balances(tournament: Tournament) -> Counter[Party]:
    """What each party is still owed. A debt is negative."""
    owed = dues(tournament)
    owed.subtract(in_hand(tournament))
    return owed


def paid_in(tournament: Tournament) -> Counter[Party]:
    """By player: less change, refunds and what was taken back, but not less their winnings."""
    paid = Counter[Party]()
    paid.subtract(in_hand(tournament))
    paid.update(paid_out(tournament))
    return paid


@once
def paid_out(tournament: Tournament) -> Counter[Party]:
    """By player, what they have been handed since the end."""
    rows = payments(tournament).filter(_since_the_end(tournament))
    return Counter(dict(rows.order_by().values_list("payee__player").annotate(Sum("amount"))))


def stakes(tournament: Tournament, player: int) -> QuerySet[Payment]:
    """What a player has paid, and been given back. Their winnings are no part of it."""
    given_back = Q(payee__player=player) & ~_since_the_end(tournament)
    return payments(tournament).filter(Q(payer__player=player) | given_back)


def over_refunded(tournament: Tournament) -> Counter[Party]:
    """By player, what they have been given back beyond all that is marked as paid."""
    return Counter({p: -n for p, n in paid_in(tournament).items() if isinstance(p, int) and n < 0})


def unpaid(tournament: Tournament) -> Counter[Party]:
    """By player, for what they have bought. A prize that has been paid out has met their debt."""
    paid, received, owed = paid_in(tournament), paid_out(tournament), balances(tournament)
    due = {
        player: -owed[player] if received[player] else price - paid[player]
        for player, price in charges(tournament).items()
    }
    return +Counter({**over_refunded(tournament), **due})  # A no-show has bought nothing.


def settlement(tournament: Tournament) -> list[Line]:
    """Ticking off one line leaves the others as they were: people have been told them."""
    if not tournament.finished_at or tournament.head_count:
        return []
    ticked = payments(tournament).filter(settles=True)
    sequences = list(ticked.values_list("sequence", flat=True))
    done = list(map(Line, _transfers(ticked), sequences))
    owed = dues(tournament)
    owed.subtract(holdings(payments(tournament).filter(settles=False)))
    # A correction or another payment starts a new list. The one in use is the earliest that holds
    # every line ticked since, and it cannot have begun between two consecutive commands.
    for i, ((payer, payee, amount), _) in enumerate(done):
        if not i or sequences[i] > sequences[i - 1] + 1:
            plan, paid_by = settle(_in_order(owed)), dict(done[i:])
            if len(paid_by) == len(done) - i and paid_by.keys() <= set(plan):
                return [Line(transfer, paid_by.get(transfer)) for transfer in plan] + done[:i]
        owed.update({payer: amount, payee: -amount})
    return [Line(transfer, None) for transfer in settle(_in_order(owed))] + done


def _since_the_end(tournament: Tournament) -> Q:
    after_the_end = tournament.commands.filter(kind="pay", details__has_key="after_the_end")
    return Q(settles=True) | Q(sequence__in=after_the_end.values("sequence"))


def _transfers(rows: QuerySet[Payment]) -> list[Transfer]:
    sides = rows.values_list(
        "payer__player", "from_account", "payee__player", "to_account", "amount"
    )
    return [Transfer(a or from_, b or to, amount) for a, from_, b, to, amount in sides]


def _in_order(owed: Counter[Party]) -> dict[Party, int]:
    """The order decides between equal debts: players as they joined the roster, then accounts."""
    return dict(sorted(owed.items(), key=lambda item: (isinstance(item[0], str), item[0])))
