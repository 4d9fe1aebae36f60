"""Giving a penalty, which touches the player, their table and the hand that they are in."""

from django.db.models import QuerySet

from common.compiled_queries import prepared
from floor.eliminations import busts
from players import entries, penalties
from players.models import Entry, Penalty
from poker.event.conduct import Kind, Sanction, parse_sanction
from poker.event.schedules import level_number
from tables import seats
from tables.hands import stored_hands
from tables.models import Seat
from tournaments import rulebook
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament


def penalise(
    context: Context,
    *,
    entry: int,
    rule: int,
    penalty: Sanction | None = None,
    note: str = "",
    chips: int | None = None,
) -> Details:
    """With no `penalty` it is the rule's own. `chips` is a disqualified player's counted stack."""
    context.require_running()
    tournament = context.tournament
    offender = entries.find(tournament, entry)
    entries.require_live(offender)
    broken = rulebook.find(tournament, rule)
    kind, amount = penalty or parse_sanction(broken.penalty)
    due = amount * (_players_beside(context, offender) if kind is Kind.ROUNDS else 1)
    waits = bool(due) and _is_in_a_hand(offender)
    row = offender.penalties.create(
        rule=broken,
        offence=broken.label,
        rule_text=broken.text,
        kind=kind,
        amount=amount,
        due=due,
        note=note,
        given_by=context.role,
        level=level_number(tournament.schedule, context.clock.position),
        at=context.now,
        start_ms=None if waits else penalties.clock_ms(tournament, context.now),
    )
    offender.reports.filter(rule=broken, penalty=None, dismissed=False).update(penalty=row)
    details = {
        "entry": entry,
        "penalty": row.pk,
        "rule": rule,
        "kind": kind,
        "amount": amount,
        "waits": waits,
    }
    if kind is Kind.DISQUALIFICATION:
        return details | busts.disqualify(context, offender, chips)
    return details


def undo_penalty(context: Context, command: Command) -> None:
    Penalty.objects.filter(pk=command.details["penalty"]).delete()
    if "out" in command.details:
        busts.undo_eliminations(context, command)


def start_waiting_penalties(context: Context, table: int) -> None:
    """After a change at a table: a penalty begins once its player's hand is over, or killed."""
    for penalty in _waiting(context.tournament, table):
        if not _is_in_a_hand(penalty.entry):
            penalty.start_ms = penalties.clock_ms(context.tournament, context.now)
            penalty.save(update_fields=["start_ms"])
            context.table_only = False


def place_in_open_hand(entry: Entry) -> int | None:
    """Their number in a tracked hand, for as long as they hold cards in it."""
    row = seats.open_hand_of(entry)
    if row is None:
        return None
    index = row.entries.index(entry.pk)
    return index if index in stored_hands.load(row).live else None


@prepared
def _waiting(tournament: Tournament, table: int) -> QuerySet[Penalty]:
    here = Seat.objects.filter(table__tournament=tournament, table__number=table).values("entry")
    return Penalty.objects.filter(start_ms=None, entry__in=here)


def _is_in_a_hand(entry: Entry) -> bool:
    row = seats.open_hand_of(entry)
    if row is None:
        return False
    index = row.entries.index(entry.pk)
    return not any(
        e.player == index and e.what in ("kill", "away") for e in stored_hands.load(row).story
    )


def _players_beside(context: Context, offender: Entry) -> int:
    """A round is a hand for each player at the table, the offender included (TDA 2026, rule 74)."""
    chair = seats.chair_of(offender)
    if chair is None:
        return context.tournament.table_size
    return len(seats.room(context.tournament)[chair.table].taken)
