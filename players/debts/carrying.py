"""Work out what a finished night leaves unsettled, and store it for later nights to read.

The stored rows are a copy. They are made again after every command on a finished night, so a
correction follows at once, and no later night has to work out an earlier one's ledger.
"""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from players.models import DebtPayment, Entry, OpenDebt, Player
from players.money import cash_box
from players.money.cash_box import Line
from players.results.result_versions import WRITTEN
from poker.event.settling import BOX, Party, Transfer
from tournaments.commands import journal
from tournaments.models import Tournament

_IMPORT_KINDS = ("import", WRITTEN)


@journal.after_the_end
def store(tournament: Tournament) -> None:
    """Bring a night's open debts up to date. One that has not changed keeps its id."""
    wanted = _from_the_list(tournament)
    wanted |= {(None, payee, OpenDebt.HELD, n) for payee, n in (+held(tournament)).items()}
    rows = OpenDebt.objects.filter(origin=tournament)
    stored = {(d.payer_id, d.payee_id, d.account, d.amount): d.pk for d in rows}
    rows.filter(pk__in=[pk for debt, pk in stored.items() if debt not in wanted]).delete()
    OpenDebt.objects.bulk_create(
        OpenDebt(origin=tournament, payer_id=payer, payee_id=payee, account=account, amount=amount)
        for payer, payee, account, amount in sorted(wanted - stored.keys(), key=str)
    )


def carried(tournament: Tournament, lines: Sequence[Line], choice: str) -> list[Transfer]:
    """The lines of who pays whom that carry over, for this choice of `Tournament.Carries`."""
    if choice == Tournament.Carries.NOTHING or not may_carry(tournament):
        return []
    forgiven = written_off(tournament, lines)
    unpaid = [line.transfer for line in lines if not line.paid_by and line.transfer not in forgiven]
    if choice == Tournament.Carries.EVERYTHING:
        return unpaid
    if not cash_box.payments(tournament).exists():  # The box was on, but nobody used it.
        return []
    # Most hosts hand over the prizes and tick nothing. One who ticks some may mean the others.
    ticks_prizes = any(line.paid_by and line.transfer.payer == BOX for line in lines)
    return [transfer for transfer in unpaid if ticks_prizes or transfer.payer != BOX]


def may_carry(tournament: Tournament) -> bool:
    """Whether it is over, and its payments were tracked here."""
    if not tournament.finished_at or not tournament.keeps_cash_box or tournament.head_count:
        return False
    return not tournament.commands.filter(kind__in=_IMPORT_KINDS).exists()


def held(tournament: Tournament) -> Counter[int]:
    """By entry, what the host has taken for a player of this night and not yet handed over."""
    amounts = Counter[int]()
    for row in DebtPayment.objects.filter(origin=tournament).order_by("pk"):
        if row.payee_id and row.account == OpenDebt.HELD:
            amounts[row.payee_id] -= row.amount
        elif row.payee_id and not row.account and row.goes_through_the_host:
            amounts[row.payee_id] += row.amount
    return amounts


def written_off(tournament: Tournament, lines: Sequence[Line]) -> set[Transfer]:
    """The lines that have been written off. No money moved, so the night's books still have them.

    A correction may give a debtor somebody else to pay. That line stays written off, unless it
    is for more than they were let off.
    """
    rows = DebtPayment.objects.filter(origin=tournament, method=DebtPayment.Method.WRITTEN_OFF)
    sides = rows.exclude(account=OpenDebt.HELD).values_list(
        "payer__player", "payee__player", "account", "amount"
    )
    exact = {
        Transfer(payer or account, payee or account, amount)
        for payer, payee, account, amount in sides
    }
    allowed = Counter[tuple[Party, bool]]()
    for transfer in exact:
        allowed[_whose(transfer)] += transfer.amount
    found = set()
    for transfer, paid_by in sorted(lines, key=lambda line: line.transfer not in exact):
        if (transfer in exact or not paid_by) and transfer.amount <= allowed[_whose(transfer)]:
            allowed[_whose(transfer)] -= transfer.amount
            found |= set() if paid_by else {transfer}  # It may have been paid after all.
    return found


def nights_affected_by_merging(player: Player) -> QuerySet[Tournament]:
    """The finished nights whose open debts may change if this player is merged or split.

    Players' ids decide between equal debts, and a refunded entry may join another's account.
    """
    with_debts = Q(tournament__in=OpenDebt.objects.values("origin"))
    theirs = player.entries.filter(with_debts | Q(status=Entry.Status.WITHDRAWN))
    nights = Tournament.objects.filter(pk__in=theirs.values("tournament"), keeps_cash_box=True)
    return nights.exclude(finished_at=None).order_by("pk")


def _whose(transfer: Transfer) -> tuple[Party, bool]:
    """The player that a line is about, and whether they are the one who pays."""
    is_owing = isinstance(transfer.payer, int)
    return transfer.payer if is_owing else transfer.payee, is_owing


def _from_the_list(tournament: Tournament) -> set[tuple[int | None, int | None, str, int]]:
    if not tournament.keeps_cash_box:
        return set()
    transfers = carried(tournament, cash_box.settlement(tournament), tournament.carries)
    rows = Entry.objects.filter(tournament=tournament).order_by("pk").values_list("player", "pk")
    latest: dict[Party, int] = dict(rows) if transfers else {}
    return {
        (latest.get(payer), latest.get(payee), accounts[0] if accounts else "", amount)
        for payer, payee, amount in transfers
        # What the host and the box owe each other is nobody's debt.
        if len(accounts := [side for side in (payer, payee) if isinstance(side, str)]) < 2
    }
