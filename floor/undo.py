"""Undo is a command of its own, with a named inverse for each kind."""

from collections.abc import Callable
from random import Random

from floor import (
    breaks,
    bubble,
    busting,
    buying,
    counting,
    dealmaking,
    discipline,
    head_counts,
    no_shows,
    opening,
    place_changes,
    registration,
    wrong_busts,
)
from players import editions, paying, penalties, placing, prizes, reports
from poker.refusal import Refusal
from tables import (
    calls,
    corrections,
    counts,
    dealing,
    furniture,
    hands,
    histories,
    moves,
    proposals,
)
from tables.models import Table
from tournaments import access, levels, presenting, rulebook, timekeeping
from tournaments.journal import Context, Details, followed_by
from tournaments.models import Command

INVERSES: dict[str, Callable[[Context, Command], Details | None]] = {
    "edit_settings": opening.undo_settings,
    "edit_levels": levels.undo_edit,
    "replan": levels.undo_edit,
    "chip_race": breaks.undo_race,
    "start": opening.undo_start,
    "pause": timekeeping.undo_pause,
    "resume": timekeeping.undo_resume,
    "next_level": timekeeping.undo_change,
    "previous_level": timekeeping.undo_change,
    "add_time": timekeeping.undo_change,
    "enter": registration.undo_entries,
    "enter_many": head_counts.undo,
    "withdraw": no_shows.undo,
    "bust": busting.undo_eliminations,
    "knock_out": busting.undo_eliminations,
    "bust_many": busting.undo_eliminations,
    "correct_bust": wrong_busts.undo,
    "decline": busting.undo_eliminations,
    "rebuy": buying.undo_purchase,
    "rebuy_at_table": buying.undo_purchase,
    "add_on": buying.undo_purchase,
    "re_enter": buying.undo_re_entry,
    "credit_knockout": editions.undo_credit,
    **dict.fromkeys(placing.KINDS, placing.undo),
    "count_chips": counts.undo_count,
    "set_prizes": prizes.undo,
    "pay_bubble": prizes.undo,
    "make_deal": dealmaking.undo,
    "open_cash_box": paying.undo_kept,
    "close_cash_box": paying.undo_kept,
    "pay": paying.undo_payments,
    "pay_all": paying.undo_payments,
    "owe": paying.undo_debt,
    "settle": paying.undo_payments,
    "move": moves.undo_moves,
    "break_table": moves.undo_moves,
    "swap": moves.undo_moves,
    "balance": proposals.undo,
    "lock": furniture.undo_lock,
    "unlock": furniture.undo_lock,
    "block": furniture.undo_block,
    "unblock": furniture.undo_block,
    "edit_table": furniture.undo_edit,
    "start_hand_for_hand": bubble.undo,
    "next_hand": bubble.undo,
    "end_hand_for_hand": bubble.undo,
    "edit_rules": rulebook.undo_edit,
    "penalise": discipline.undo_penalty,
    "change_penalty": penalties.undo_change,
    "lift_penalty": penalties.undo_change,
    "miss_hand": penalties.undo_missed_hand,
    "count": counting.undo_count,
    "announce": presenting.undo_announcement,
    "take_call": calls.undo_take,
    "dismiss_report": reports.undo_dismissal,
    "record_all_in": busting.undo_eliminations,
    "misdeal": corrections.undo_misdeal,
    "call_clock": corrections.undo_clock,
    "deal": corrections.undo_deal,
    "act": corrections.undo_act,
    "void_hand": corrections.undo_void,
    "set_stack": corrections.undo_set_stack,
}

# Kinds that have no inverse, with the remedy.
FINAL = {
    "create": "The tournament itself stays. Change its settings or its players instead.",
    "draw": "A draw cannot be taken back. Draw again, or move a player.",
    "renew_dealer_link": "The old link stays dead. Give the dealer the new one.",
    "renew_helper_link": "The old link stays dead. Give the helper the new one.",
    "add_table": "An empty table does no harm: it is used only when it is needed.",
    "call_director": "Take the call instead.",
    "call_from_phone": "Take the call instead.",
    "show_scene": "Call up another scene, or let the TV follow the night.",
    "show_deal": "Call up another scene, or let the TV follow the night.",
    "rename": "The log keeps no names. Tap the player, and rename them again.",
    "edit_roster": "Change it back on the player's page.",
    "tick": "Tap it again on the checklist.",
    "correct_results": "Every version stays. Correct the results again.",
    "import": "It came from a file. Correct its results instead.",
    "set_back": "Add or take off time on the Clock tab.",
    "test_sound": "It has been played.",
    "mute": "Turn the sound on again.",
    "unmute": "Mute the sound again.",
    "set_theme": "Choose the other theme again.",
    "note_ruling": "Correct the note under More, Penalties and calls.",
    "report": "The report has been seen. Dismiss it on the Floor tab.",
    "reopen_hand": "Play the end of the hand again on the dealer's screen.",
    "show_on_tv": "Take it off the TV from the dealer's screen.",
    "show_cards_on_tv": "It leaves the TV by itself, or from the dealer's screen.",
    "clear_tv": "Put it on the TV again from the dealer's screen.",
    "undo": "An undo cannot be undone. Do the thing again instead.",
}
_DIRECTORS_OWN = ("edit_settings", "edit_levels", "edit_rules", "set_prizes", "replan")


def undo(context: Context, *, command: int, with_corrections: bool = False) -> Details:
    """`with_corrections` first undoes those that gave a bust to other players."""
    target = context.tournament.commands.filter(sequence=command).first()
    if target is None:
        raise Refusal(f"This tournament has no command {command}.")
    if target.undone:
        raise Refusal("That has already been undone.")
    if target.kind in FINAL:
        raise Refusal(FINAL[target.kind])
    if target.kind in _DIRECTORS_OWN and context.role != access.DIRECTOR:
        raise Refusal("Only the director can undo a change to the settings.")
    context.rng = Random(target.key)  # Any new seat is then the one that the preview showed.

    def take_back() -> Details:
        for each in (
            wrong_busts.corrections(context.tournament, command) if with_corrections else ()
        ):
            undo(context, command=each.sequence)
        return {"command": command} | (INVERSES[target.kind](context, target) or {})

    details = place_changes.noting(context.tournament, target.kind, take_back, is_undo=True)
    if target.table is not None:
        discipline.start_waiting_penalties(context, target.table)
    target.undone = True
    target.save(update_fields=["undone"])
    return details


def undo_at_table(context: Context, table: Table) -> Details:
    """The dealer's one Undo button: take back the last thing done at this table."""
    last = dealing.next_to_undo(context.tournament, table.number)
    if last is None:
        raise Refusal("There is nothing to undo at this table.")
    return undo(context, command=last.sequence)


def reopen_hand(context: Context, table: Table) -> Details:
    """Go back to the last hand's showdown, until the next has substantial action (TDA 2026, 24)."""
    if (begun := hands.find_open(table)) and corrections.has_substantial_action(begun):
        raise Refusal("The next hand has substantial action, so the last one stands.")
    hand = histories.finished(table).first()
    if hand is None:
        raise Refusal("No hand has been finished at this table.")
    keep = hand.actions.count() - corrections.actions_to_reopen(hand)
    if keep < 0:
        raise Refusal("Nobody acted in that hand. Use Undo to take back the deal.")
    last = dealing.undoable(context.tournament, table.number).filter(details__hand=hand.pk).first()
    if last and followed_by(last, "record_all_in", table=table.number):
        raise Refusal("Play has gone on since, without the screen, so that hand stands.")
    if last and followed_by(last, "rebuy_at_table", "set_stack", table=table.number):
        raise Refusal("There has been a rebuy or a corrected stack since. Undo that first.")
    while hand.actions.count() > keep:
        undo_at_table(context, table)
    context.table_only = context.routine = False
    return {"number": hand.number}
