"""Commands on the cash box: payments, credit, and settling up."""

from collections.abc import Iterable

from common import money
from players import entries
from players.models import Entry, Payment
from players.money.cash_box import balances, holdings, paid_in, payments, settlement, stakes, unpaid
from poker.event.settling import BOX, HOST, Party, Transfer
from poker.refusal import Refusal
from tournaments.context import Context
from tournaments.journal import Details, in_effect
from tournaments.models import Command, Tournament

ACCOUNTS = {"cash": BOX, "transfer": HOST}  # where each way of paying puts the money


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
    _record(context, [transfer], settles=(transfer, None) in settlement(tournament))
    details = {"entry": entry, "method": method, "amount": paid, "refund": debt < 0}
    return details | ({"after_the_end": True} if tournament.finished_at else {})


def pay_all(context: Context, *, method: str, total: int | None = None) -> Details:
    """Everyone has paid for what they bought, the winners too. `total` is what the sender saw."""
    paid = _collect(context, ACCOUNTS[method])
    if not paid:
        raise Refusal("Nobody owes anything.")
    amount = sum(row.amount for row in paid)
    if total not in (None, amount):
        now, then = (money.written(n or 0, context.tournament) for n in (amount, total))
        raise Refusal(f"What is still to be paid has changed from {then} to {now}. Look again.")
    return {"method": method, "amount": amount, "players": len(paid)}


def refund(context: Context, player: int, amount: int) -> dict[Party, int]:
    """Give money back the way that it came. Says how much, by account."""
    tournament = context.tournament
    is_kept, transfers = tournament.keeps_cash_box, _take_back(tournament, player, amount)
    _record(context, transfers)
    tournament.keeps_cash_box = is_kept  # A box that has been put away stays so.
    return {transfer.payer: transfer.amount for transfer in transfers}


def is_untracked(tournament: Tournament) -> bool:
    """Nobody has kept track, so all that was bought is taken to have been paid in cash."""
    return not tournament.keeps_cash_box and not payments(tournament).exists()


def owe(
    context: Context, *, entry: int, owes: int | None = None, last_payment: bool = False
) -> Details:
    """Their latest purchase was on credit. With `last_payment`, no more than that payment was.

    `owes` is what the sender saw, so that two people record one debt.
    """
    tournament = context.tournament
    debtor = _find(tournament, entry)
    if opens_the_box := is_untracked(tournament):
        _collect(context, BOX)
    elif not tournament.keeps_cash_box:
        raise Refusal("The cash box has been put away. Start it again on the Money tab.")
    player = debtor.player_id
    if owes not in (None, unpaid(tournament)[player]):
        raise Refusal(f"What {debtor.name} owes has just changed. Look again.")
    amount = to_take_back(tournament, player, last_payment=last_payment)
    if not (taken_back := _take_back(tournament, player, amount)):
        if amount > 0:
            raise Refusal(f"{debtor.name} paid another player. Undo that under Who pays whom.")
        raise Refusal(f"Nothing of {debtor.name}'s is marked as paid.")
    _record(context, taken_back)
    amount = sum(transfer.amount for transfer in taken_back)
    return {"entry": entry, "amount": amount, "opens_the_box": opens_the_box}


def to_take_back(tournament: Tournament, player: int, *, last_payment: bool) -> int:
    """The price of their latest purchase, as far as it is marked as paid."""
    bought = entries.purchases(tournament).filter(entry__player=player, amount__gt=0)
    latest = bought.order_by("pk").last()
    amount = min(latest.amount if latest else 0, paid_in(tournament)[player])
    if last_payment:
        returned = 0  # Whatever went back to them cancels the payments before it, latest first.
        for payer, paid in stakes(tournament, player).reverse().values_list("payer", "amount"):
            if payer and paid > returned:
                return min(amount, int(paid) - returned)
            returned += -paid if payer else paid
    return amount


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
    rows = payments(context.tournament).filter(sequence=command.sequence)
    their_entries = Entry.objects.filter(player__in=rows.values("payer__player"))
    theirs = set(their_entries.filter(tournament=context.tournament).values_list("pk", flat=True))
    later = in_effect(context.tournament).filter(kind="owe", sequence__gt=command.sequence)
    if any(debt.details["entry"] in theirs for debt in later):
        raise Refusal("Some of that has since been marked as not paid. Undo that first.")
    rows.delete()


def undo_debt(context: Context, command: Command) -> None:
    """If it opened the box, that stays open for any payments that have been recorded since."""
    rows = payments(context.tournament)
    if command.details["opens_the_box"] and not rows.exclude(sequence=command.sequence).exists():
        rows.delete()
        context.tournament.keeps_cash_box = False
    else:
        rows.filter(sequence=command.sequence, payer=None).delete()


def _take_back(tournament: Tournament, player: int, amount: int) -> list[Transfer]:
    """Out of the accounts that they paid into, the latest first."""
    theirs = stakes(tournament, player)
    held, transfers = holdings(theirs), []
    for account in dict.fromkeys(theirs.reverse().values_list("to_account", flat=True)):
        if (part := min(amount, held[account])) > 0:
            transfers.append(Transfer(account, player, part))
            amount -= part
    return transfers


def _find(tournament: Tournament, entry: int) -> Entry:
    """A no-show too, who may be owed a refund."""
    if found := Entry.objects.filter(tournament=tournament, pk=entry).first():
        return found
    raise Refusal(f"This tournament has no entry {entry}.")


def _collect(context: Context, account: Party) -> list[Payment]:
    debts = unpaid(context.tournament)
    return _record(context, [Transfer(player, account, debt) for player, debt in debts.items()])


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
