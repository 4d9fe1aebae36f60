"""The dealer's command that takes the last hand back to its showdown."""

from typing import TypedDict

from floor.undo import undo_at_table
from poker.refusal import Refusal
from tables.hands import hand_corrections, histories, stored_hands, table_commands
from tables.models import Table
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import TABLE, Final, command

_UNFOLLOWED_KINDS = ("record_all_in", "bust", "bust_many", "decline", "balance", "finish_hand")


class Reopening(TypedDict):
    number: int  # of the hand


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
    if table.picked_up and table.picked_up["after"] == hand.number:
        raise Refusal("The screen has been picked up since, so that hand stands.")
    keep = hand.actions.count() - hand_corrections.actions_to_reopen(hand)
    if keep < 0:
        raise Refusal("Nobody acted in that hand. Use Undo to take back the deal.")
    last = (
        table_commands.undoable(context.tournament, table.number)
        .filter(details__hand=hand.pk)
        .first()
    )
    if last and followed_by(last, *_UNFOLLOWED_KINDS, table=table.number):
        raise Refusal("Play has gone on since, without the screen, so that hand stands.")
    if last and followed_by(last, "rebuy_at_table", "set_stack", table=table.number):
        raise Refusal("There has been a rebuy or a corrected stack since. Undo that first.")
    while hand.actions.count() > keep:
        undo_at_table(context, table)
    context.table_only = context.routine = False
    return {"number": hand.number}
