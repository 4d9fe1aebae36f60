"""Pick up the dealer's screen after hands that nobody followed: set the blinds and the stacks."""

from collections.abc import Mapping

from django import forms

from common.forms.base_form import Form
from common.forms.fields import ByEntryField
from players import entries
from players.models import Entry
from poker.hand.button import positions_before
from poker.refusal import Refusal, Remedy
from poker.words import capitalised, counted
from tables import chip_counts, seats
from tables.chip_counts import StackChange
from tables.hands import stored_hands, table_commands, trusted_stacks
from tables.json_types import PickUpPoint
from tables.models import Table
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.registry import TABLE, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class PickUpForm(Form):
    big_blind = forms.IntegerField(required=False)
    dead_small_blind = forms.BooleanField(required=False)
    dead_button = forms.BooleanField(required=False)
    stacks = ByEntryField()
    had = forms.IntegerField(required=False)
    override = forms.BooleanField(required=False)


class PickUp(SideEffects):
    big_blind: int  # the entry
    counts: list[StackChange]
    seated: list[int]
    were_uncounted: list[int]
    before: PickUpPoint | None


def undo_pick_up(context: Context, command: Command, details: PickUp) -> None:
    table = table_commands.begin_undo(context, command)
    for entry in details["seated"]:
        if not table.seats.filter(entry=entry).exists():
            name = entries.find(context.tournament, entry).name
            raise Refusal(f"{name} has left the table since. Pick up again instead, from More.")
    chip_counts.restore_stacks(context, details["counts"])
    chip_counts.mark_uncounted(details["were_uncounted"], among=details["seated"])
    table.picked_up = details["before"]
    table.save(update_fields=["picked_up"])


def describe_pick_up(details: PickUp, say: Wording) -> str:
    stacks = counted(len(details["counts"]), "stack") if details["counts"] else "no stacks"
    return (
        f"{capitalised(say.table())} picks up with "
        f"{say.name(details['big_blind'])} as the big blind, and {stacks} counted"
    )


@command("pick_up", form=PickUpForm, undo=undo_pick_up, describe=describe_pick_up, roles=TABLE)
def pick_up(
    context: Context,
    table: Table,
    *,
    big_blind: int | None,
    dead_small_blind: bool = False,
    dead_button: bool = False,
    stacks: Mapping[int, str],
    had: int | None = None,
    override: bool = False,
) -> PickUp:
    """Set up the next hand. A player who is not in `stacks` becomes uncounted.

    `had` is the total of the table's stacks on record when the form was opened.
    """
    context.require_running()
    if hand := stored_hands.find_open(table):
        raise Refusal(f"Hand {hand.number} is not over. Finish it, or void it.")
    seated = {seat.entry: seat.number for seat in table.seats.select_related("entry__player")}
    if len(seated) < 2:
        raise Refusal("A hand needs two players. Ask the director to move somebody here.")
    if felted := next((entry for entry in seated if not entry.stack), None):
        raise Refusal(f"{felted.name} has no chips. Record them out, or take their rebuy, first.")
    if big_blind is None:
        raise Refusal("Choose who is the big blind in the next hand.")
    previous = positions_before(
        seated[seats.seated_entry(table, big_blind)],
        list(seated.values()),
        table.size,
        dead_small_blind=dead_small_blind,
        dead_button=dead_button,
    )
    for entry in stacks:
        seats.seated_entry(table, entry)
    counts = chip_counts.read_stacks(context.tournament, stacks)
    fault = _doubt(context, list(seated), list(counts.values()), had)
    if fault and not override:
        raise Refusal(fault, Remedy("Save it anyway"))

    details: PickUp = {
        "big_blind": big_blind,
        "counts": chip_counts.set_stacks(context, counts),
        "seated": [entry.pk for entry in seated],
        "were_uncounted": [entry.pk for entry in seated if entry.is_uncounted],
        "before": table.picked_up,
        "overridden": bool(fault),
    }
    unknown = [entry.pk for entry in seated if entry not in counts]
    chip_counts.mark_uncounted(unknown, among=details["seated"])
    last = stored_hands.latest(table)
    table.picked_up = {
        "after": last.number if last else 0,
        "previous": list(previous),
        "played_ms": context.clock.played_ms,
    }
    table.save(update_fields=["picked_up"])
    return details


def _doubt(context: Context, seated: list[Entry], counts: list[int], had: int | None) -> str:
    """Say why the count may be wrong. Return "" if there is no reason to think so."""
    doubts = [
        chip_counts.discrepancy(entries.totals(context.tournament), counts)
        or trusted_stacks.excess(context, sum(counts), held_by=seated)
    ]
    if counts and had not in (None, sum(entry.stack for entry in seated)):
        doubts.append("A sale, a count or a move has just changed this table. Check the stacks.")
    return " ".join(filter(None, doubts))
