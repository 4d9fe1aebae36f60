"""Undo is a command of its own, with a named inverse for each kind."""

from collections.abc import Callable

from floor import busting, opening, registration
from players import penalties
from poker.refusal import Refusal
from tables import dealing, moves
from tables.models import Table
from tournaments import levels, timekeeping
from tournaments.journal import Context, Details, standing
from tournaments.models import Command

INVERSES: dict[str, Callable[[Context, Command], None]] = {
    "edit_settings": opening.undo_settings,
    "edit_levels": levels.undo_edit,
    "start": opening.undo_start,
    "pause": timekeeping.undo_pause,
    "resume": timekeeping.undo_resume,
    "next_level": timekeeping.undo_change,
    "previous_level": timekeeping.undo_change,
    "add_time": timekeeping.undo_change,
    "enter": registration.undo_entries,
    "enter_many": registration.undo_entries,
    "withdraw": registration.undo_withdrawal,
    "bust": busting.undo_eliminations,
    "knock_out": busting.undo_eliminations,
    "rebuy": busting.undo_rebuy,
    "rebuy_at_table": busting.undo_rebuy,
    "move": moves.undo_moves,
    "break_table": moves.undo_moves,
    "penalise": penalties.undo_penalty,
    "deal": dealing.undo_deal,
    "act": dealing.undo_act,
    "void_hand": dealing.undo_void,
    "set_stack": dealing.undo_set_stack,
}

# Kinds that have no inverse, with the remedy.
FINAL = {
    "create": "The tournament itself stays. Change its settings or its players instead.",
    "draw": "A draw cannot be taken back. Draw again, or move a player.",
    "renew_dealer_link": "The old link stays dead. Give the dealer the new one.",
    "undo": "An undo cannot be undone. Do the thing again instead.",
}


def undo(context: Context, *, command: int) -> Details:
    target = context.tournament.commands.filter(sequence=command).first()
    if target is None:
        raise Refusal(f"This tournament has no command {command}.")
    if target.undone:
        raise Refusal("That has already been undone.")
    if target.kind in FINAL:
        raise Refusal(FINAL[target.kind])
    INVERSES[target.kind](context, target)
    target.undone = True
    target.save(update_fields=["undone"])
    return {"command": command}


def undo_at_table(context: Context, table: Table) -> Details:
    """The dealer's one Undo button: take back the last thing done at this table."""
    last = standing(context.tournament).filter(table=table.number).first()
    if last is None:
        raise Refusal("There is nothing to undo at this table.")
    return undo(context, command=last.sequence)
