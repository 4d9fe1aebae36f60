"""Shorten, extend or lift a penalty, or count a hand towards it. floor/penalising.py gives one."""

import math
from typing import TypedDict

from django import forms
from django.utils.translation import gettext, gettext_noop

from common.forms.base_form import Form
from common.forms.fields import LineField
from players import penalties
from players.models import Entry, Penalty, PenaltyChange
from poker.event.conduct import Kind, Sanction
from poker.event.schedules import MINUTE_MS
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import AboutEntry
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class ReasonForm(Form):
    penalty = forms.IntegerField()
    reason = LineField(max_length=300, error_messages={"required": "Give a reason first."})


class PenaltyChangeForm(ReasonForm):
    by = forms.IntegerField(min_value=-24 * 60, max_value=24 * 60)


class PenaltyChanged(TypedDict):
    entry: int
    change: int  # the id of the PenaltyChange
    by: int  # negative if it was shortened, and 0 if it was lifted outright
    unit: str  # "minute" or "hand"


def undo_change(context: Context, command: Command, details: PenaltyChanged) -> None:
    change = PenaltyChange.objects.filter(pk=details["change"]).first()
    if change is None or change != change.penalty.changes.last():
        raise Refusal("That penalty has been changed or undone since.")
    change.penalty.due -= 0 if change.lifted else change.by
    change.penalty.lifted_ms = None
    change.penalty.save()
    change.delete()


def describe_change(details: PenaltyChanged, say: Wording) -> str:
    kind = Kind.MINUTES if details["unit"] == "minute" else Kind.HANDS
    name, length = say.name(details["entry"]), Sanction(kind, abs(details["by"])).label
    if details["by"] > 0:
        return f"{name}'s penalty is extended by {length}"
    return f"{name}'s penalty is shortened by {length}"


@command(
    "change_penalty",
    form=PenaltyChangeForm,
    undo=undo_change,
    describe=describe_change,
    roles=FLOOR,
    public=True,
    clashes=(Clash(("change_penalty",)),),
)
def change_penalty(context: Context, *, penalty: int, by: int, reason: str) -> PenaltyChanged:
    """Shorten or extend a penalty by minutes or hands. If none of it is left, it is lifted."""
    if not by:
        raise Refusal("Say by how much to shorten or extend it.")
    row, serving = _find_unserved(context, penalty)
    left = row.due
    if serving.penalty == row:
        left = serving.hands_left or math.ceil((serving.remaining_ms or 0) / MINUTE_MS)
    return _change(context, row, by, reason, lifted=left + by <= 0)


@command(
    "lift_penalty",
    form=ReasonForm,
    undo=undo_change,
    describe="{name}'s penalty is lifted",
    roles=FLOOR,
    public=True,
)
def lift_penalty(context: Context, *, penalty: int, reason: str) -> PenaltyChanged:
    row, _ = _find_unserved(context, penalty)
    return _change(context, row, 0, reason, lifted=True)


class MissedHandForm(Form):
    penalty = forms.IntegerField()
    left = forms.IntegerField(required=False)


def undo_missed_hand(context: Context, command: Command, details: AboutEntry) -> None:
    # The penalty may have followed its player into a re-entry.
    theirs = Entry.objects.filter(tournament=context.tournament, player__entries=details["entry"])
    penalties.uncount_missed_hand(
        list(theirs.values_list("pk", flat=True)), counted_by=f"tap {command.sequence}"
    )


@command(
    "miss_hand",
    form=MissedHandForm,
    undo=undo_missed_hand,
    describe=gettext_noop("{name} has missed a hand"),
    roles=FLOOR,
    public=True,
    clashes=(Clash(("miss_hand",), if_unnoticed=True),),
)
def miss_hand(context: Context, *, penalty: int, left: int | None = None) -> AboutEntry:
    """Count a missed hand at a table whose hands are not tracked.

    `left` is how many hands the sender's page showed as remaining, so that two people count one.
    """
    row, serving = _find_unserved(context, penalty)
    if serving.penalty != row or not serving.hands_left or row.start_ms is None:
        raise Refusal(gettext("That penalty is not counting hands at the moment."))
    if left not in (None, serving.hands_left):
        raise Refusal(gettext("That hand has just been counted."))
    counted_by = f"tap {context.tournament.sequence}"
    penalties.count_missed_hand(context, [row.entry_id], counted_by=counted_by)
    return {"entry": row.entry_id}


def _find_unserved(context: Context, penalty: int) -> tuple[Penalty, penalties.Serving]:
    """Return the penalty, and what its player is serving now, which may be an earlier one."""
    for serving in penalties.current(context.tournament, context.now).away.values():
        for row in (serving.penalty, *serving.queued):
            if row.pk == penalty:
                return row, serving
    raise Refusal("That penalty is already over.")


def _change(
    context: Context, row: Penalty, by: int, reason: str, *, lifted: bool
) -> PenaltyChanged:
    if lifted:
        row.lifted_ms = penalties.clock_ms(context.tournament, context.now)
    else:
        row.due += by
    row.save()
    change = row.changes.create(
        by=by, lifted=lifted, reason=reason, role=context.role, at=context.now
    )
    return {"entry": row.entry_id, "change": change.pk, "by": by, "unit": row.unit}
