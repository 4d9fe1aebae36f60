"""What the console says about the debts that one night carries over to another."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from common import money
from floor import log_sentences
from players.debts import carrying, open_debts
from players.debts.open_debts import Debt
from players.models import DebtPayment, Entry, OpenDebt
from players.money import cash_box
from players.money.cash_box import Line
from poker.event.settling import BOX, HOST, Party, Transfer
from poker.words import listed
from screens.template_context import TemplateContext
from tournaments.commands.details import Subjects
from tournaments.models import Command, Tournament
from tournaments.read_cache import cached

_MOST_ROWS = 40
_TONIGHTS_KINDS = ("check_in", "walk_in", "accept_arrival", "enter", "enter_many", "pay")
_OWES = "owes {amount} from {night}", "owes {amount} from {count} nights"
_MAY_BE_OWED = "may be owed {amount} from {night}", "may be owed {amount} from {count} nights"


def notes(tournament: Tournament) -> dict[int, str]:
    """By player, a few words to go beside their name, such as "owes $20 from week 3"."""
    kinds: dict[int, dict[tuple[str, str], list[Debt]]] = defaultdict(lambda: defaultdict(list))
    for debt in open_debts.shown_at(tournament):
        if debt.payer:
            kinds[debt.payer][_OWES].append(debt)
        if debt.payee:
            kinds[debt.payee][_MAY_BE_OWED].append(debt)  # The host may have paid them in full.
    in_order = (_OWES, _MAY_BE_OWED)
    return {
        player: " · ".join(_note(*kind, theirs[kind]) for kind in in_order if kind in theirs)
        for player, theirs in kinds.items()
    }


def _note(for_one_night: str, for_several: str, debts: Sequence[Debt]) -> str:
    totals = Counter[money.Currency]()
    for debt in debts:
        totals[money.Currency(debt.currency, debt.locale)] += debt.amount
    count = len({debt.origin for debt in debts})
    return (for_several if count > 1 else for_one_night).format(
        amount=listed([money.written(amount, style) for style, amount in totals.items()]),
        night=debts[0].night,
        count=count,
    )


def toast_context(command: Command) -> TemplateContext:
    """Say that taking tonight's money from one player has not settled an earlier night's."""
    if command.kind not in _TONIGHTS_KINDS:
        return {}
    details = command.details_as(Subjects)
    concerned = [entry] if (entry := details.get("entry")) else details.get("entries", [])
    if len(concerned) != 1 or not (by_player := notes(command.tournament)):
        return {}
    theirs = Entry.objects.get(pk=concerned[0])
    return {"debt_note": by_player.get(theirs.player_id), "debtor": theirs}


def for_the_cash_box(tournament: Tournament, lines: Sequence[Line]) -> TemplateContext:
    """`lines` is the night's list of who pays whom."""
    debts, rows = open_debts.shown_at(tournament)[::-1], open_debts.payments(tournament)
    taken, own = open_debts.taken(tournament), [r for r in rows if r.origin_id == tournament.pk]
    written_off = carrying.written_off(tournament, lines) if own else set()
    return {
        "earlier_debts": debts[:_MOST_ROWS],
        "owing_from_earlier": _owing(debts),
        "more_debts": len(debts[_MOST_ROWS:]),
        "debts_paid": _with_sentences(tournament, [r for r in rows if r.night == tournament]),
        "held_paid": [r for r in own if r.account == OpenDebt.HELD and r.night != tournament],
        "earlier_in_box": taken[BOX],
        "earlier_with_host": max(taken[HOST], 0),
        "earlier_from_host": max(-taken[HOST], 0),
        "paid_later": {row.origin_sequence: row for row in own},
        "written_off": written_off,
        "is_settled": tournament.finished_at
        and all(line.paid_by or line.transfer in written_off for line in lines)
        and not any(debt.origin == tournament.pk for debt in debts),
        "carrying": _carrying(tournament, lines, written_off),
    }


def _owing(debts: Sequence[Debt]) -> dict[int, str]:
    """By player, a note of what they owe, for whoever is about to pay them a prize."""
    theirs: dict[int, list[Debt]] = defaultdict(list)
    for debt in debts:
        if debt.payer:
            theirs[debt.payer].append(debt)
    return {player: _note(*_OWES, each) for player, each in theirs.items()}


def _with_sentences(
    tournament: Tournament, rows: Sequence[DebtPayment]
) -> list[tuple[DebtPayment, str]]:
    """Pair each payment with its sentence in the log. The rows are in the order of the log."""
    if not rows:
        return []
    commands = tournament.commands.filter(sequence__in=[row.sequence for row in rows])
    sentences = log_sentences.sentences(tournament, list(commands.order_by("sequence")))
    return list(zip(rows, sentences, strict=True))


def _carrying(
    tournament: Tournament, lines: Sequence[Line], written_off: set[Transfer]
) -> TemplateContext:
    """What this night carries over, and what it could. It is empty if nothing is unsettled."""
    if all(line.paid_by or line.transfer in written_off for line in lines):
        return {}
    counts = {
        choice: len(carrying.carried(tournament, lines, choice))
        for choice in Tournament.Carries.values
    }
    if not counts[Tournament.Carries.EVERYTHING]:
        return {}
    has_payments = cash_box.payments(tournament).exists()
    return counts | {"now": counts[tournament.carries], "has_payments": has_payments}


def waiting(tournament: Tournament) -> Counter[Party]:
    """What the host has taken at later nights for each of this night's players, and still has."""
    amounts = Counter[Party]()
    for debt in open_debts.shown_at(tournament):
        if debt.payee and debt.origin == tournament.pk:
            amounts[debt.payee] += debt.amount
    return amounts


@cached
def forgiven(tournament: Tournament) -> Counter[Party]:
    """What has been written off each party's balance for this night. A debt is negative."""
    amounts = Counter[Party]()
    rows = open_debts.payments(tournament) if tournament.finished_at else []
    if any(r.origin_id == tournament.pk and r.method == r.Method.WRITTEN_OFF for r in rows):
        for payer, payee, amount in carrying.written_off(
            tournament, cash_box.settlement(tournament)
        ):
            amounts.update({payer: -amount, payee: amount})
    return amounts
