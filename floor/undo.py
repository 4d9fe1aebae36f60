"""Undo is a command of its own, with a named inverse for each kind."""

from collections.abc import Callable
from random import Random

from floor import breaks, discipline, hand_for_hand, opening
from floor.deals import deal_commands
from floor.eliminations import busts, place_changes, wrong_busts
from floor.entries import head_count, no_shows, pasted_names, rebuys, registration
from players import breach_reports, penalties
from players.money import payment_commands, prize_commands
from players.results import place_commands, result_versions
from poker.refusal import Refusal
from tables import calls, chip_counts
from tables.hands import dealing, hand_corrections, histories, stored_hands
from tables.models import Table
from tables.seating import moves, proposals, room_layout
from tournaments import clock_commands, levels, rulebook, tv_commands
from tournaments.access import roles
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command

INVERSES: dict[str, Callable[[Context, Command], Details | None]] = {
    "edit_settings": opening.undo_settings,
    "edit_levels": levels.undo_edit,
    "replan": levels.undo_edit,
    "chip_race": breaks.undo_race,
    "start": opening.undo_start,
    "pause": clock_commands.undo_pause,
    "resume": clock_commands.undo_resume,
    "next_level": clock_commands.undo_change,
    "previous_level": clock_commands.undo_change,
    "add_time": clock_commands.undo_change,
    "enter": registration.undo_entries,
    "enter_many": pasted_names.undo,
    "withdraw": no_shows.undo,
    "bust": busts.undo_eliminations,
    "knock_out": busts.undo_eliminations,
    "bust_many": busts.undo_eliminations,
    "correct_bust": wrong_busts.undo,
    "decline": busts.undo_eliminations,
    "rebuy": rebuys.undo_purchase,
    "rebuy_at_table": rebuys.undo_purchase,
    "add_on": rebuys.undo_purchase,
    "re_enter": rebuys.undo_re_entry,
    "credit_knockout": result_versions.undo_credit,
    **dict.fromkeys(place_commands.KINDS, place_commands.undo),
    "count_chips": chip_counts.undo_count,
    "set_prizes": prize_commands.undo,
    "pay_bubble": prize_commands.undo,
    "make_deal": deal_commands.undo,
    "open_cash_box": payment_commands.undo_kept,
    "close_cash_box": payment_commands.undo_kept,
    "pay": payment_commands.undo_payments,
    "pay_all": payment_commands.undo_payments,
    "owe": payment_commands.undo_debt,
    "settle": payment_commands.undo_payments,
    "move": moves.undo_moves,
    "break_table": moves.undo_moves,
    "swap": moves.undo_moves,
    "balance": proposals.undo,
    "lock": room_layout.undo_lock,
    "unlock": room_layout.undo_lock,
    "block": room_layout.undo_block,
    "unblock": room_layout.undo_block,
    "edit_table": room_layout.undo_edit,
    "start_hand_for_hand": hand_for_hand.undo,
    "next_hand": hand_for_hand.undo,
    "end_hand_for_hand": hand_for_hand.undo,
    "edit_rules": rulebook.undo_edit,
    "penalise": discipline.undo_penalty,
    "change_penalty": penalties.undo_change,
    "lift_penalty": penalties.undo_change,
    "miss_hand": penalties.undo_missed_hand,
    "count": head_count.undo_count,
    "announce": tv_commands.undo_announcement,
    "take_call": calls.undo_take,
    "dismiss_report": breach_reports.undo_dismissal,
    "record_all_in": busts.undo_eliminations,
    "misdeal": hand_corrections.undo_misdeal,
    "call_clock": hand_corrections.undo_clock,
    "deal": hand_corrections.undo_deal,
    "act": hand_corrections.undo_act,
    "void_hand": hand_corrections.undo_void,
    "set_stack": hand_corrections.undo_set_stack,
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
    if target.kind in _DIRECTORS_OWN and context.role != roles.DIRECTOR:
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
    if (begun := stored_hands.find_open(table)) and hand_corrections.has_substantial_action(begun):
        raise Refusal("The next hand has substantial action, so the last one stands.")
    hand = histories.finished(table).first()
    if hand is None:
        raise Refusal("No hand has been finished at this table.")
    keep = hand.actions.count() - hand_corrections.actions_to_reopen(hand)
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
