"""Give a penalty. It affects the player, their table and the hand that they are in."""

from datetime import timedelta
from typing import NotRequired, TypedDict

from django import forms
from django.db.models import QuerySet

from common.compiled_queries import prepared
from common.forms.argument_forms import BreachForm
from common.forms.fields import ChipsField, LineField, SanctionField
from floor.eliminations import busts
from floor.eliminations.bust_details import PlayerOut, describe_player_out
from players import entries, penalties
from players.models import Entry, Penalty
from poker.event.conduct import Kind, Sanction, parse_sanction
from poker.event.schedules import level_number
from poker.figures import figure
from poker.refusal import Refusal, Remedy
from tables import seats
from tables.hands import stored_hands, trusted_stacks
from tables.models import Seat
from tournaments import rulebook
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, Clash, Duplicate, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament


class PenaltyForm(BreachForm):
    penalty = SanctionField()
    note = LineField(required=False, max_length=300)
    chips = ChipsField(required=False, min_value=0)
    asks_chips = forms.BooleanField(required=False)
    as_recorded = forms.BooleanField(required=False)


class PenaltyGiven(TypedDict):
    entry: int
    penalty: int  # its id
    rule: int  # its number
    kind: str  # With `amount`, this makes a `Sanction`.
    amount: int
    waits: bool  # It starts when the player's hand is over.
    # Only a disqualification has these.
    out: NotRequired[list[PlayerOut]]
    winner: NotRequired[int | None]
    forfeit: NotRequired[int]  # the chips that left play


def undo_penalty(context: Context, command: Command, details: PenaltyGiven) -> None:
    Penalty.objects.filter(pk=details["penalty"]).delete()
    if "out" in details:
        busts.undo_busts(context, command, {"out": details["out"], "winner": details["winner"]})


def describe_penalty(details: PenaltyGiven, say: Wording) -> str:
    name, rule = say.name(details["entry"]), details["rule"]
    sanction = Sanction(Kind(details["kind"]), details["amount"])
    if sanction.kind is Kind.WARNING:
        return f"{name} is warned for rule {rule}"
    if sanction.kind is Kind.DISQUALIFICATION:
        is_out = describe_player_out(details["out"][0], say)
        chips = details.get("forfeit", 0)
        leave = "1 chip leaves" if chips == 1 else f"{figure(chips)} chips leave"
        gone = f", and {leave} play" if chips else ""
        return f"{name} is disqualified for rule {rule}{gone}. {is_out}"
    if details["waits"]:
        return f"{name} sits out {sanction.label} for rule {rule}, after this hand"
    return f"{name} sits out {sanction.label} for rule {rule}"


@command(
    "penalise",
    form=PenaltyForm,
    undo=undo_penalty,
    describe=describe_penalty,
    roles=FLOOR,
    public=True,
    changes_places=True,
    clashes=(Clash(("penalise",), same="player"), Clash(("edit_rules",))),
    duplicate=Duplicate(("entry", "rule"), timedelta(minutes=2)),
)
def penalise(
    context: Context,
    *,
    entry: int,
    rule: int,
    penalty: Sanction | None = None,
    note: str = "",
    chips: int | None = None,
    asks_chips: bool = False,
    as_recorded: bool = False,
) -> PenaltyGiven:
    """Give `penalty`, or else the rule's own. `chips` is a disqualified player's counted stack.

    `asks_chips` says that the sender can be asked for that count if the stack on record may be
    wrong, as the console can. `as_recorded` is the answer that takes the record all the same.
    """
    context.require_running()
    tournament = context.tournament
    offender = entries.find(tournament, entry)
    entries.require_live(offender)
    broken = rulebook.find(tournament, rule)
    kind, amount = penalty or parse_sanction(broken.penalty)
    due = amount * (_hands_in_a_round(context, offender) if kind is Kind.ROUNDS else 1)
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
    details: PenaltyGiven = {
        "entry": entry,
        "penalty": row.pk,
        "rule": rule,
        "kind": kind,
        "amount": amount,
        "waits": waits,
    }
    if kind is Kind.DISQUALIFICATION:
        if chips is None and asks_chips and not as_recorded:
            _require_known_stack(context, offender)
        bust = busts.disqualify(context, offender, chips)
        details["forfeit"] = offender.forfeit or 0
        details["out"], details["winner"] = bust["out"], bust["winner"]
    return details


def start_waiting_penalties(context: Context, table: int) -> None:
    """Start each penalty at this table whose player's hand has now ended or been killed."""
    for penalty in _waiting(context.tournament, table):
        if not _is_in_a_hand(penalty.entry):
            penalty.start_ms = penalties.clock_ms(context.tournament, context.now)
            penalty.save(update_fields=["start_ms"])
            context.table_only = False


def place_in_open_hand(entry: Entry) -> int | None:
    """Return the player's index in the open hand, or None if they hold no cards in one."""
    row = seats.open_hand_of(entry)
    if row is None:
        return None
    index = row.entries.index(entry.pk)
    return index if index in stored_hands.load(row).live else None


@prepared
def _waiting(tournament: Tournament, table: int) -> QuerySet[Penalty]:
    here = Seat.objects.filter(table__tournament=tournament, table__number=table).values("entry")
    return Penalty.objects.filter(start_ms=None, entry__in=here)


def _require_known_stack(context: Context, offender: Entry) -> None:
    if offender.stack and not trusted_stacks.is_trusted(context, offender):
        raise Refusal(
            f"How many chips does {offender.name} have? They leave play, and the stack on record "
            "may be wrong. Enter them with the penalty, in the box under the note.",
            Remedy(f"Take out the {figure(offender.stack)} on record", "as_recorded"),
        )


def _is_in_a_hand(entry: Entry) -> bool:
    row = seats.open_hand_of(entry)
    if row is None:
        return False
    index = row.entries.index(entry.pk)
    return not any(
        e.player == index and e.what in ("kill", "away") for e in stored_hands.load(row).story
    )


def _hands_in_a_round(context: Context, offender: Entry) -> int:
    """A round is a hand for each player at the table, the offender included (TDA 2026, rule 74)."""
    chair = seats.chair_of(offender)
    if chair is None:
        return context.tournament.table_size
    return len(seats.room(context.tournament)[chair.table].taken)
