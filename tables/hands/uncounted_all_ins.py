"""An all-in by a player whose chips nobody has counted: the dealer says how many they have."""

from django import forms

from common.forms.argument_forms import EntryForm
from common.forms.fields import ChipsField
from poker.hand.limits import options
from poker.hand.state import Verb
from poker.refusal import Refusal
from tables import seats
from tables.hands import dealing, hand_actions, hand_corrections, stored_hands, table_commands
from tables.hands.dealing import AboutHand
from tables.hands.hand_corrections import StackCorrection
from tables.models import Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.models import Command


class AllInForm(EntryForm):
    chips = ChipsField()
    override = forms.BooleanField(required=False)


class CountedAllIn(AboutHand, StackCorrection):
    pass


def undo_all_in(context: Context, command: Command, details: CountedAllIn) -> None:
    table = table_commands.begin_undo(context, command)
    hand = table.hands.get(pk=details["hand"])
    dealing.reopen(hand)
    hand.actions.latest("pk").delete()
    hand_corrections.restore_stack(table, details)


@command(
    "count_all_in",
    form=AllInForm,
    undo=undo_all_in,
    describe="{name} is all in for {chips:,} more in hand {number} at {table}",
    roles=TABLE,
)
def count_all_in(
    context: Context, table: Table, *, entry: int, chips: int, override: bool = False
) -> CountedAllIn:
    """Count the chips that the player to act has behind, and bet them all."""
    hand = stored_hands.open_hand(table)
    if hand.entries[options(stored_hands.load(hand)).player] != entry:
        raise Refusal("It is somebody else's turn. Close this and look again.")
    had = seats.seated_entry(table, entry).stack
    correction = hand_corrections.set_stack(
        context, table, entry=entry, chips=chips, had=had, override=override
    )
    may = options(stored_hands.load(stored_hands.open_hand(table)))
    verb, amount = (Verb.CALL, 0) if chips <= may.to_call else (Verb.RAISE, may.all_in)
    hand_actions.act(context, table, verb=verb, player=may.player, amount=amount)
    return {"hand": hand.pk, "number": hand.number, **correction}
