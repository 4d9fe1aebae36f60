"""Undo is a command of its own, which calls the inverse that each kind declares."""

from random import Random
from typing import TypedDict

from django import forms

from common.base_form import Form
from floor import discipline
from floor.eliminations import place_changes, wrong_busts
from poker.refusal import Refusal
from tables.hands import hand_corrections, histories, stored_hands, table_commands
from tables.models import Table
from tables.seating import moves
from tournaments.access.roles import DIRECTOR
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import DIRECTOR_ONLY, FLOOR, TABLE, Clash, Final, command

_CANNOT_BE_UNDONE = Final("An undo cannot be undone. Do the thing again instead.")
# The log shows the sentence of the command that was undone, after this word.
_UNDONE = "Undone"


class UndoForm(Form):
    command = forms.IntegerField()
    with_corrections = forms.BooleanField(required=False)


class Reopening(TypedDict):
    number: int  # of the hand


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
            (*moves.KINDS, "pay", "pay_all", "owe", "settle", "count_chips"), and_place_changes=True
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
        raise Refusal("Only the director can undo a change to the settings.")
    context.rng = Random(target.key)  # Any new seat is then the one that the preview showed.

    def take_back() -> Details:
        if with_corrections:
            for correction in wrong_busts.corrections(context.tournament, command):
                undo(context, command=correction.sequence)
        return {"command": command, **(kind.undo(context, target, target.details) or {})}

    details = place_changes.run_and_record(context.tournament, target.kind, take_back, is_undo=True)
    if target.table is not None:
        discipline.start_waiting_penalties(context, target.table)
    target.undone = True
    target.save(update_fields=["undone"])
    return details


@command("undo", undo=_CANNOT_BE_UNDONE, describe=_UNDONE, roles=TABLE)
def undo_at_table(context: Context, table: Table) -> Details:
    """The dealer's one Undo button: take back the last thing done at this table."""
    last = table_commands.next_to_undo(context.tournament, table.number)
    if last is None:
        raise Refusal("There is nothing to undo at this table.")
    return undo(context, command=last.sequence)


@command(
    "reopen_hand",
    undo=Final("Play the end of the hand again on the dealer's screen."),
    describe="Hand {number} at {table} is reopened",
    roles=TABLE,
)
def reopen_hand(context: Context, table: Table) -> Reopening:
    """Go back to the last hand's showdown, until the next has substantial action (TDA 2026, 24)."""
    if (begun := stored_hands.find_open(table)) and hand_corrections.has_substantial_action(begun):
        raise Refusal("The next hand has substantial action, so the last one stands.")
    hand = histories.finished(table).first()
    if hand is None:
        raise Refusal("No hand has been finished at this table.")
    keep = hand.actions.count() - hand_corrections.actions_to_reopen(hand)
    if keep < 0:
        raise Refusal("Nobody acted in that hand. Use Undo to take back the deal.")
    last = (
        table_commands.undoable(context.tournament, table.number)
        .filter(details__hand=hand.pk)
        .first()
    )
    if last and followed_by(last, "record_all_in", table=table.number):
        raise Refusal("Play has gone on since, without the screen, so that hand stands.")
    if last and followed_by(last, "rebuy_at_table", "set_stack", table=table.number):
        raise Refusal("There has been a rebuy or a corrected stack since. Undo that first.")
    while hand.actions.count() > keep:
        undo_at_table(context, table)
    context.table_only = context.routine = False
    return {"number": hand.number}
