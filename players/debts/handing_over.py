"""Record prizes that were handed over at the end of a night without being ticked off."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from players.debts import carrying
from players.money import cash_box, ledger
from players.money.payment_commands import undo_payments
from poker.event.settling import BOX, HOST, Party, Transfer
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.registry import DIRECTOR_ONLY, command
from tournaments.commands.wording import Wording
from tournaments.models import Tournament


def in_doubt(tournament: Tournament) -> list[Transfer]:
    """The payments to players that may have been made, although they are not ticked off."""
    if not carrying.may_carry(tournament) or not cash_box.payments(tournament).exists():
        return []
    return [transfer for transfer in _unticked(tournament) if isinstance(transfer.payee, int)]


def pay_in_full(context: Context, player: int) -> int:
    """Record that a player has had all that they won. Return how much of it the host put up.

    Whatever counts as handed over is ticked off too, because the list is then made again.
    """
    tournament = context.tournament
    carried = carrying.carried(tournament, cash_box.settlement(tournament), tournament.carries)
    assumed = [t for t in _unticked(tournament) if t.payer == BOX and t not in carried]
    theirs = [t for t in _unticked(tournament) if t.payee == player and t not in assumed]
    _record(context, [*assumed, *theirs])
    return sum(transfer.amount for transfer in theirs if isinstance(transfer.payer, int))


class HandOver(TypedDict):
    amount: int  # what the players had
    in_full: bool


def describe_hand_over(details: HandOver, say: Wording) -> str:
    amount = say.money(details["amount"])
    if details["in_full"]:
        return f"Every winner has had all their money, so {amount} is marked as handed over"
    return f"The box has paid what the list said, so {amount} is marked as handed over"


@command(
    "hand_over", form=None, undo=undo_payments, describe=describe_hand_over, roles=DIRECTOR_ONLY
)
def hand_over(context: Context, *, in_full: bool) -> HandOver:
    """Tick off all that the box pays. With `in_full`, the host has paid the winners the rest."""
    paid = [
        transfer
        for transfer in _unticked(context.tournament)
        if transfer.payer == BOX or (in_full and isinstance(transfer.payee, int))
    ]
    if not paid:
        raise Refusal("Somebody has just ticked those prizes off. Look again.")
    _record(context, paid)
    amount = sum(transfer.amount for transfer in paid if isinstance(transfer.payee, int))
    return {"amount": amount, "in_full": in_full}


def _unticked(tournament: Tournament) -> list[Transfer]:
    lines = cash_box.settlement(tournament)
    forgiven = carrying.written_off(tournament, lines)
    return [line.transfer for line in lines if not line.paid_by and line.transfer not in forgiven]


def _record(context: Context, transfers: Sequence[Transfer]) -> None:
    """The host stands in for any player who was to pay, who then owes the host instead."""
    from_host = Counter[Party]()
    for payer, payee, amount in transfers:
        if payer != BOX:
            from_host[payee] += amount
    paid = [transfer for transfer in transfers if transfer.payer == BOX]
    paid += [Transfer(HOST, payee, amount) for payee, amount in from_host.items()]
    ledger.record(context, paid, settles=True)
