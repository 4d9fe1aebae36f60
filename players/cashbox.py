"""What has been paid, kept apart from what is owed, and who pays whom at the end."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from players import entries, standings
from players.models import Entry, Payment
from poker.event.settling import BOX, HOST, Party, Transfer, settle
from poker.refusal import Refusal
from tournaments import money
from tournaments.journal import Context, Details
from tournaments.models import Command, Tournament

ACCOUNTS = {"cash": BOX, "transfer": HOST}  # where each way of paying puts the money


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
        won = standings.results(tournament).values_list("entry__player", "prize", "bounties")
        due.update({player: prize + bounty for player, prize, bounty in won})
        due[HOST] = -due.total()  # the fees and the season's cut, less what the host has added
    return due


def balances(tournament: Tournament) -> Counter[Party]:
    """What each party is still owed. A debt is negative."""
    owed = dues(tournament)
    owed.subtract(holdings(payments(tournament)))
    return owed


def handed_over(tournament: Tournament) -> tuple[Counter[Party], Counter[Party]]:
    """What each party has paid, and what they have been paid. `owe` takes a payment back."""
    paid, received = Counter[Party](), Counter[Party]()
    debts = tournament.commands.filter(kind="owe").values("sequence")
    taken_back = payments(tournament).filter(sequence__in=debts, payer=None)
    for payer, payee, amount in _transfers(payments(tournament).exclude(pk__in=taken_back)):
        paid[payer] += amount
        received[payee] += amount
    for _, payee, amount in _transfers(taken_back):
        paid[payee] -= amount
    return paid, received


def unpaid(tournament: Tournament) -> Counter[Party]:
    """By player, for what they have bought. Once a prize is paid out, it has met their debt."""
    (paid, received), owed = handed_over(tournament), balances(tournament)
    due = {
        player: -owed[player] if received[player] else price - paid[player]
        for player, price in charges(tournament).items()
    }
    return +Counter(due)


def settlement(tournament: Tournament) -> list[Line]:
    """Ticking off one line leaves the others as they were: people have been told them."""
    if not tournament.finished_at or tournament.head_count:
        return []
    ticked = payments(tournament).filter(settles=True)
    done = list(map(Line, _transfers(ticked), ticked.values_list("sequence", flat=True)))
    at_first = dues(tournament)
    at_first.subtract(holdings(payments(tournament).filter(settles=False)))
    plan, paid_by = settle(_in_order(at_first)), dict(done)
    if len(paid_by) == len(done) and paid_by.keys() <= set(plan):
        return [Line(transfer, paid_by.get(transfer)) for transfer in plan]
    return done + [Line(transfer, None) for transfer in settle(_in_order(balances(tournament)))]


def set_kept(context: Context, *, kept: bool) -> Details:
    if context.tournament.head_count:
        raise Refusal("A cash box needs names, and this tournament keeps a head count.")
    if context.tournament.keeps_cash_box == kept:
        raise Refusal(f"The cash box is already {'open' if kept else 'put away'}.")
    context.tournament.keeps_cash_box = kept
    return {"kept": kept}


def undo_kept(context: Context, command: Command) -> None:
    set_kept(context, kept=not command.details["kept"])


def pay(
    context: Context, *, entry: int, method: str, amount: str = "", owes: int | None = None
) -> Details:
    """With no amount it squares the player, by a refund if they have paid too much.

    `owes` is what the sender saw, so that two people record one payment.
    """
    tournament = context.tournament
    payer = _find(tournament, entry)
    debt = -balances(tournament)[payer.player_id]
    if owes not in (None, debt):
        raise Refusal(f"What {payer.name} owes has just changed. Look again.")
    if not debt and not amount:
        raise Refusal(f"{payer.name} owes nothing.")
    paid = money.parse(amount, tournament) if amount else abs(debt)
    if not paid:
        raise Refusal("Enter an amount above nothing.")
    player, account = payer.player_id, ACCOUNTS[method]
    transfer = Transfer(account, player, paid) if debt < 0 else Transfer(player, account, paid)
    _record(context, [transfer])
    return {"entry": entry, "method": method, "amount": paid, "refund": debt < 0}


def pay_all(context: Context, *, method: str) -> Details:
    """Everyone has paid for what they bought, the winners too."""
    paid = _collect(context, ACCOUNTS[method])
    if not paid:
        raise Refusal("Nobody owes anything.")
    return {"method": method, "amount": sum(row.amount for row in paid), "players": len(paid)}


def owe(context: Context, *, entry: int, owes: int | None = None) -> Details:
    """Their latest purchase was on credit. Until a box is kept, all has been paid in cash.

    `owes` is what the sender saw, so that two people record one debt.
    """
    tournament = context.tournament
    debtor = _find(tournament, entry)
    opens_the_box = not tournament.keeps_cash_box
    if opens_the_box:
        _collect(context, BOX)
    player = debtor.player_id
    if owes not in (None, unpaid(tournament)[player]):
        raise Refusal(f"What {debtor.name} owes has just changed. Look again.")
    latest = entries.purchases(tournament).filter(entry__player=player).order_by("pk").last()
    payment = payments(tournament).filter(payer__player=player, settles=False).last()
    paid_in = handed_over(tournament)[0][player]
    if not (latest and payment and (amount := min(latest.amount, payment.amount, paid_in))):
        raise Refusal(f"Nothing of {debtor.name}'s is marked as paid.")
    _record(context, [Transfer(payment.to_account, player, amount)])
    return {"entry": entry, "amount": amount, "opens_the_box": opens_the_box}


def settle_line(context: Context, *, payer: str, payee: str, amount: int) -> Details:
    asked = (payer, payee, amount)
    for transfer, paid_by in settlement(context.tournament):
        if not paid_by and (str(transfer.payer), str(transfer.payee), transfer.amount) == asked:
            (row,) = _record(context, [transfer], settles=True)
            return {
                "entry": row.payer_id,
                "other": row.payee_id,
                "amount": amount,
                "accounts": [row.from_account, row.to_account],
            }
    raise Refusal("That is no longer on the list. Look again.")


def undo_payments(context: Context, command: Command) -> None:
    payments(context.tournament).filter(sequence=command.sequence).delete()
    if -handed_over(context.tournament)[0]:
        raise Refusal("Some of that has since been marked as not paid. Undo that first.")


def undo_debt(context: Context, command: Command) -> None:
    undo_payments(context, command)
    if command.details["opens_the_box"] and not payments(context.tournament).exists():
        context.tournament.keeps_cash_box = False


def _find(tournament: Tournament, entry: int) -> Entry:
    """A no-show too, who may be owed a refund."""
    if found := Entry.objects.filter(tournament=tournament, pk=entry).first():
        return found
    raise Refusal(f"This tournament has no entry {entry}.")


def _collect(context: Context, account: Party) -> list[Payment]:
    debts = unpaid(context.tournament)
    return _record(context, [Transfer(player, account, debt) for player, debt in debts.items()])


def _transfers(rows: QuerySet[Payment]) -> list[Transfer]:
    sides = rows.values_list(
        "payer__player", "from_account", "payee__player", "to_account", "amount"
    )
    return [Transfer(a or from_, b or to, amount) for a, from_, b, to, amount in sides]


def _in_order(owed: Counter[Party]) -> dict[Party, int]:
    """The order decides between equal debts: players as they joined the roster, then accounts."""
    return dict(sorted(owed.items(), key=lambda item: (isinstance(item[0], str), item[0])))


def _record(
    context: Context, transfers: Iterable[Transfer], *, settles: bool = False
) -> list[Payment]:
    tournament = context.tournament
    tournament.keeps_cash_box = True
    rows = Entry.objects.filter(tournament=tournament).order_by("pk").values_list("player", "pk")
    entry_of: dict[Party, int] = dict(rows)
    return Payment.objects.bulk_create(
        Payment(
            tournament=tournament,
            payer_id=entry_of.get(payer),
            payee_id=entry_of.get(payee),
            from_account="" if payer in entry_of else str(payer),
            to_account="" if payee in entry_of else str(payee),
            amount=amount,
            settles=settles,
            sequence=tournament.sequence,
        )
        for payer, payee, amount in transfers
    )
