"""Take a player who never came off the list, and deal with what they have paid."""

from typing import NotRequired

from django import forms

from common.forms.argument_forms import EntryForm
from players import entries
from players.guests import reserves
from players.models import Entry, Purchase
from players.money import cash_box, ledger, payment_commands
from poker.event.offers import Sale
from poker.event.settling import BOX, HOST, Party
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from poker.words import listed
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, VacatedSeat
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

_REFUND_LABELS: dict[Party, str] = {BOX: "{amount} from the box", HOST: "{amount} by transfer"}


class WithdrawalForm(EntryForm):
    override = forms.BooleanField(required=False)
    refund = forms.BooleanField(required=False)


class Withdrawal(SideEffects):
    entry: int
    chair: VacatedSeat | None
    refund: int  # the price of their entry
    # These two are missing if nobody was tracking payments.
    repaid: NotRequired[dict[Party, int]]  # by the account that it came from
    owed: NotRequired[int]  # to the player, after that


def undo_withdrawal(context: Context, command: Command, details: Withdrawal) -> SideEffects:
    """Put the player back. A refund that was recorded separately stays, so they may owe again."""
    tournament = context.tournament
    context.require_unfinished()
    context.require_no_deal()
    entry = Entry.objects.get(pk=details["entry"])
    if entries.field(tournament).filter(player=entry.player).exists():
        raise Refusal(f"{entry.name} has entered again since, and is already in.")
    entry.status, entry.forfeit = Entry.Status.LIVE, None
    entry.save()
    seats.seat(context, entry, back_to=details["chair"])
    payment_commands.undo_payments(context, command, details)
    debt = -cash_box.balances(tournament)[entry.player_id] if tournament.keeps_cash_box else 0
    return {"now_owing": [(entry.pk, debt)]} if debt > 0 else {}


def describe_withdrawal(details: Withdrawal, say: Wording) -> str:
    name = say.name(details["entry"])
    if "owed" not in details:
        price = say.money(details["refund"])
        return f"{name} is taken off the list, and refunded {price}"
    if details["repaid"]:
        refunds = listed(
            _REFUND_LABELS[account].format(amount=say.money(amount))
            for account, amount in details["repaid"].items()
        )
        return f"{name} is taken off the list, and refunded {refunds}"
    if details["owed"] > 0:
        owed = say.money(details["owed"])
        return f"{name} is taken off the list, and is owed {owed}"
    return f"{name} is taken off the list, with nothing to refund"


@command(
    "withdraw",
    form=WithdrawalForm,
    undo=undo_withdrawal,
    describe=describe_withdrawal,
    roles=FLOOR,
    public=True,
    changes_places=True,
    takes_cash=True,
)
def withdraw(
    context: Context, *, entry: int, override: bool = False, refund: bool = False
) -> Withdrawal:
    """Take a player who has not played off the list. They get no place.

    With `refund`, their money goes back the way that it came. Without it, it is owed to them.
    `override` allows this for a stack that has lost chips to the blinds.
    """
    tournament = context.tournament
    no_show = entries.find(tournament, entry)
    purchase = require_unplayed(context, no_show, but_for_blinds=True)
    lost = purchase.chips + no_show.bonus_chips - no_show.stack
    if lost and not override:
        raise Refusal(
            f"{no_show.name}'s stack is {figure(lost)} down.", Remedy("Only blinds: refund anyway")
        )
    details: Withdrawal = {
        "entry": entry,
        "chair": remove(no_show),
        "refund": purchase.amount,
        "overridden": bool(lost),
    }
    reserves.drop_out(context, no_show.player_id, details)
    owed = cash_box.balances(tournament)[no_show.player_id]
    if cash_box.is_untracked(tournament) or (not owed and _entered_untracked(tournament, purchase)):
        return details
    details["repaid"] = ledger.refund(context, no_show.player_id, owed) if refund else {}
    details["owed"] = owed - sum(details["repaid"].values())
    return details


def has_played(entry: Entry, *, but_for_blinds: bool = False) -> bool:
    """Whether the records show any play. At a table where nobody enters hands, they may not.

    With `but_for_blinds`, a stack that has only gone down does not count as play.
    """
    first, *later = entry.purchases.order_by("pk")
    given = first.chips + entry.bonus_chips
    stack_shows_play = entry.stack > given if but_for_blinds else entry.stack != given
    records = (entry.penalties, entry.knockouts, entry.eliminations)
    return stack_shows_play or bool(later) or any(rows.exists() for rows in records)


def require_unplayed(context: Context, entry: Entry, *, but_for_blinds: bool = False) -> Purchase:
    """Refuse unless the entry can be taken off the list. Return its buy-in."""
    tournament, purchase = context.tournament, entry.purchases.earliest("pk")
    context.require_unfinished()
    context.require_no_deal()
    if entry.status == Entry.Status.OUT:
        raise Refusal(f"{entry.name} has played and is out. Undo the bust first.")
    if not tournament.started_at and entry.purchases.filter(kind=Sale.ADD_ON).exists():
        raise Refusal(f"{entry.name} has bought an add-on. Undo that in the log first.")
    if purchase.kind == Sale.RE_ENTRY or has_played(entry, but_for_blinds=but_for_blinds):
        raise Refusal(f"{entry.name} has played, so the buy-in stays. Bust them out instead.")
    if tournament.started_at and entries.live(tournament).count() <= 2:
        raise Refusal("That would leave one player and end the tournament. Bust them out instead.")
    return purchase


def remove(entry: Entry) -> VacatedSeat | None:
    """Withdraw an entry, and return the seat that it had.

    Its stack leaves play. Any blinds that it has posted stay in.
    """
    chair = seats.unseat(entry)
    entry.status, entry.forfeit = Entry.Status.WITHDRAWN, entry.stack
    entry.save()
    return chair


def _entered_untracked(tournament: Tournament, buy_in: Purchase) -> bool:
    """Whether they entered after the cash box was put away, when nobody was recording payments."""
    if tournament.keeps_cash_box:
        return False
    since = in_effect(tournament).filter(sequence__gt=buy_in.sequence)
    return not since.filter(kind="close_cash_box").exists()
