"""Which tables have finished this round's hand, during hand-for-hand play."""

from typing import TypedDict

from django import forms
from django.utils.translation import gettext, gettext_noop

from common.forms.base_form import Form
from poker.refusal import Refusal
from tables.models import Hand, Table
from tournaments.commands.context import Context
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import TABLE, command
from tournaments.models import Command, Tournament
from tournaments.read_cache import cached


@cached
def tables(tournament: Tournament) -> set[int]:
    """Return the tables that have said so, and those whose tracked hand has been settled."""
    if not (round_ := tournament.hand_for_hand):
        return set()
    since = in_effect(tournament).filter(sequence__gt=round_)
    said = since.filter(kind="finish_hand", details__round=round_).values_list("table", flat=True)
    hands = Hand.objects.filter(table__tournament=tournament, round=round_)
    settled = hands.filter(status=Hand.Status.SETTLED).values_list("table__number", flat=True)
    return {number for number in (*said, *settled) if number}


class FinishedHandForm(Form):
    round = forms.IntegerField()


class FinishedHand(TypedDict):
    round: int


def undo_finish_hand(context: Context, command: Command, details: FinishedHand) -> None:
    """Marking the journal row as undone is all that it takes."""


@command(
    "finish_hand",
    form=FinishedHandForm,
    undo=undo_finish_hand,
    describe=gettext_noop("{Table} has finished its hand"),
    roles=TABLE,
    checks_revision=False,
)
def finish_hand(context: Context, table: Table, *, round: int) -> FinishedHand:
    """`round` is the one that the screen showed, so that a late tap cannot end the next hand."""
    context.require_running()
    if not context.tournament.hand_for_hand:
        raise Refusal(gettext("Play is no longer hand for hand. Carry on dealing."))
    if round != context.tournament.hand_for_hand:
        raise Refusal(gettext("The director has called the next hand since. Play that one."))
    if table.number in tables(context.tournament):
        raise Refusal(gettext("The director already knows. Wait for the next hand to be called."))
    return {"round": round}
