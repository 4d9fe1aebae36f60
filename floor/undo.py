"""Undo is a command of its own, which calls the inverse that each kind declares."""

from random import Random

from django import forms
from django.utils.translation import gettext

from common.forms.base_form import Form
from floor import penalising
from floor.eliminations import place_changes, wrong_busts
from players.guests import reserves
from players.models import Guest
from players.money import cash_sales
from poker.refusal import Refusal
from tables.hands import table_commands
from tables.models import Table
from tables.seating import moves
from tournaments.access.roles import DEALER, DIRECTOR
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.details import Details, SideEffects
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import DIRECTOR_ONLY, FLOOR, TABLE, Clash, Final, command
from tournaments.models import Command

_CANNOT_BE_UNDONE = Final("An undo cannot be undone. Do the thing again instead.")
# The log shows the sentence of the command that was undone, after this word.
_UNDONE = "Undone"


class UndoForm(Form):
    command = forms.IntegerField()
    with_corrections = forms.BooleanField(required=False)


@command(
    "undo",
    form=UndoForm,
    undo=_CANNOT_BE_UNDONE,
    describe=_UNDONE,
    roles=FLOOR,
    public=True,
    takes_cash=True,
    # These could make a preview wrong. Only a preview's button says when its page was drawn.
    clashes=(
        Clash(
            (*moves.KINDS, "pay", "pay_many", "pay_all", "owe", "settle", "count_chips"),
            and_place_changes=True,
        ),
    ),
)
def undo(context: Context, *, command: int, with_corrections: bool = False) -> Details:
    """Undo the command with this number. The details are that, and whatever its inverse returns.

    `with_corrections` first undoes the corrections that gave a bust to other players.
    """
    target = context.tournament.commands.filter(sequence=command).first()
    if target is None:
        raise Refusal(f"This tournament has no command {command}.")
    if target.undone:
        raise Refusal("That has already been undone.")
    kind = registry.find(target.kind)
    if isinstance(kind.undo, Final):
        raise Refusal(kind.undo.instead)
    if kind.roles == DIRECTOR_ONLY and context.role != DIRECTOR:
        raise Refusal("Only the director can undo that.")
    context.rng = Random(target.key)  # Any new seat is then the one that the preview showed.

    def take_back() -> Details:
        if with_corrections:
            for correction in wrong_busts.corrections(context.tournament, command):
                undo(context, command=correction.sequence)
        inverted = _invert(context, kind, target)
        return {"command": command, **inverted, **cash_sales.take_back(context, target)}

    details = place_changes.run_and_record(context.tournament, target.kind, take_back, is_undo=True)
    if target.table is not None:
        penalising.start_waiting_penalties(context, target.table)
    target.undone = True
    target.save(update_fields=["undone"])
    return details


def _invert(context: Context, kind: registry.Kind, target: Command) -> Details:
    """Call the inverse, and send back any reserves whom the command moved up.

    A place that this frees goes to a reserve only if a guest has answered since. Otherwise the
    guest list is left exactly as it was before the command.
    """
    tournament, effects = context.tournament, target.details_as(SideEffects)
    if not Guest.objects.filter(tournament=tournament).exists():
        return kind.undo(context, target, target.details) or {}
    before = reserves.places(tournament)
    details = kind.undo(context, target, target.details) or {}
    details = {**details, **reserves.move_back(context, effects)}
    later = in_effect(tournament).filter(sequence__gt=target.sequence, routine=False)
    if later.filter(details__has_key="replies").exists():
        return {**details, **reserves.follow(context, before)}
    return {**details, **reserves.excess(tournament, before)}


class TableUndoForm(Form):
    command = forms.IntegerField(required=False)


@command("undo", form=TableUndoForm, undo=_CANNOT_BE_UNDONE, describe=_UNDONE, roles=TABLE)
def undo_at_table(context: Context, table: Table, *, command: int | None = None) -> Details:
    """Take back the last thing done at this table.

    `command` is the one that the screen offered to undo. The director may have undone it already.
    """
    last = table_commands.next_to_undo(context.tournament, table.number)
    if last is None:
        raise Refusal(gettext("There is nothing to undo at this table."))
    if command not in (None, last.sequence):
        raise Refusal(gettext("That is no longer the last thing done at this table. Look again."))
    if context.role == DEALER and (reason := why_left_to_the_director(last)):
        raise Refusal(" ".join([reason, gettext("Ask the director to undo it.")]))
    was_closed = not table.seats.exists()
    details = undo(context, command=last.sequence)
    if context.role == DEALER and any(
        was_closed or new is None or new[0] != table.number for _, _, new in context.displaced
    ):
        raise Refusal(gettext("The seating has changed since. Ask the director to undo it."))
    return details


def why_left_to_the_director(last: Command) -> str:
    """Say why a table may no longer take back its own last command. Return "" if it may."""
    later = in_effect(last.tournament).filter(sequence__gt=last.sequence, table=None)
    if last.tournament.finished_at and later.exists():
        return gettext("The director has gone on to the results and the money.")
    if last.details.keys() & {"out", "declined"} and later.filter(kind="correct_bust").exists():
        return gettext("The director has corrected a bust since.")
    return ""
