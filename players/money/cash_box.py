"""Work out what has been paid, what is owed, and who pays whom at the end.

Purchases say what a player owes, and payments say what has changed hands. A party is a player's
id, the cash box or the host.
"""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from players import entries, placings
from players.models import Entry, Payment
from poker.event.settling import HOST, Party, Transfer, settle
from tournaments.models import Tournament
from tournaments.read_cache import cached


class Line(NamedTuple):
    """A line of the final list of who pays whom."""

    transfer: Transfer
    paid_by: int | None  # the command that ticked it off


def payments(tournament: Tournament) -> QuerySet[Payment]:
    return Payment.objects.filter(tournament=tournament).order_by("pk")


def is_untracked(tournament: Tournament) -> bool:
    """Whether nobody has tracked payments. Every purchase then counts as paid in cash."""
    return not tournament.keeps_cash_box and not payments(tournament).exists()


def holdings(rows: QuerySet[Payment]) -> Counter[Party]:
    """What each party has received in these payments, less what they have paid."""
    held: Counter[Party] = Counter()
    for payer, payee, amount in _transfers(rows):
        held[payer] -= amount
        held[payee] += amount
    return held


@cached
def in_hand(tournament: Tournament) -> Counter[Party]:
    """The holdings after every payment."""
    return holdings(payments(tournament))


@cached
def charges(tournament: Tournament) -> Counter[Party]:
    """The total price of each player's purchases."""
    bought = entries.purchases(tournament).values_list("entry__player").annotate(Sum("amount"))
    return Counter(dict(bought))


def dues(tournament: Tournament) -> Counter[Party]:
    """What each party would be owed if nobody had paid anything. A debt is negative.

    Prizes, bounties and the host's part count only once the tournament is over.
    """
    due: Counter[Party] = Counter()
    due.subtract(charges(tournament))
    if tournament.finished_at:
        won = placings.results(tournament).values_list("entry__player", "prize", "bounties")
        due.update({player: prize + bounty for player, prize, bounty in won})
        due[HOST] = -due.total()  # the fees and the season's cut, less what the host has added
    return due


@cached
def balances(tournament: Tournament) -> Counter[Party]:
    """What each party is still owed. A debt is negative."""
    owed = dues(tournament)
    owed.subtract(in_hand(tournament))
    return owed


def credit(tournament: Tournament, player: int) -> int:
    """What a player who has no entry is owed, such as a buy-in that was never refunded."""
    theirs = Entry.objects.filter(tournament=tournament, player=player)
    rows = Payment.objects.filter(Q(payer__in=theirs) | Q(payee__in=theirs))
    return max(-holdings(rows)[player], 0)


def paid_in(tournament: Tournament) -> Counter[Party]:
    """What each player has paid, less change and refunds. Their winnings are not taken off."""
    paid = Counter[Party]()
    paid.subtract(in_hand(tournament))
    paid.update(paid_out(tournament))
    return paid


@cached
def paid_out(tournament: Tournament) -> Counter[Party]:
    """What each player has received since the tournament ended."""
    rows = payments(tournament).filter(_since_the_end(tournament))
    return Counter(dict(rows.order_by().values_list("payee__player").annotate(Sum("amount"))))


def purchase_payments(tournament: Tournament, player: int) -> QuerySet[Payment]:
    """A player's payments and refunds, leaving out their winnings."""
    given_back = Q(payee__player=player) & ~_since_the_end(tournament)
    return payments(tournament).filter(Q(payer__player=player) | given_back)


def paid_for_latest(tournament: Tournament, player: int, *, last_payment: bool) -> int:
    """How much of a player's latest purchase is marked as paid.

    With `last_payment`, count no more than their last payment.
    """
    bought = entries.purchases(tournament).filter(entry__player=player, amount__gt=0)
    latest = bought.order_by("pk").last()
    amount = min(latest.amount if latest else 0, paid_in(tournament)[player])
    if last_payment:
        returned = 0  # A refund cancels the payments before it, the latest first.
        newest_first = purchase_payments(tournament, player).reverse()
        for payer, paid in newest_first.values_list("payer", "amount"):
            if payer and paid > returned:
                return min(amount, int(paid) - returned)
            returned += -paid if payer else paid
    return amount


def over_refunded(tournament: Tournament) -> Counter[Party]:
    """How much more each player has been refunded than is marked as paid."""
    return Counter({p: -n for p, n in paid_in(tournament).items() if isinstance(p, int) and n < 0})


def unpaid(tournament: Tournament) -> Counter[Party]:
    """What each player still owes for their purchases. A prize is paid net of the debt."""
    paid, received, owed = paid_in(tournament), paid_out(tournament), balances(tournament)
    due = {
        player: -owed[player] if received[player] else price - paid[player]
        for player, price in charges(tournament).items()
    }
    return +Counter({**over_refunded(tournament), **due})  # A no-show has bought nothing.


def settlement(tournament: Tournament) -> list[Line]:
    """The final list of who pays whom.

    Ticking off one line leaves the others as they were, because people have been told them.
    """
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
    """A filter for the payments that were made after the tournament ended."""
    after_the_end = tournament.commands.filter(kind="pay", details__has_key="after_the_end")
    return Q(settles=True) | Q(sequence__in=after_the_end.values("sequence"))


def _transfers(rows: QuerySet[Payment]) -> list[Transfer]:
    sides = rows.values_list(
        "payer__player", "from_account", "payee__player", "to_account", "amount"
    )
    return [
        Transfer(payer or from_account, payee or to_account, amount)
        for payer, from_account, payee, to_account, amount in sides
    ]


def _in_order(owed: Counter[Party]) -> dict[Party, int]:
    """Sort players as they joined the roster, and then accounts. This decides equal debts."""
    return dict(sorted(owed.items(), key=lambda item: (isinstance(item[0], str), item[0])))
