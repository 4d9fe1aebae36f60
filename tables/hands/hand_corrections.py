"""Correct a mistake at a table: void a hand, call a misdeal, or set a stack."""

from typing import NotRequired, TypedDict

from django import forms

from common.forms.argument_forms import EntryForm
from common.forms.fields import ChipsField
from players import entries
from players.models import Entry
from poker.hand import play, state
from poker.hand.questions import DEEP
from poker.hand.state import Phase, is_substantial
from poker.refusal import Refusal, Remedy
from tables import seats
from tables.hands import dealing, stored_hands, table_commands, trusted_stacks
from tables.hands.dealing import AboutHand
from tables.models import Hand, Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


def undo_void(context: Context, command: Command, details: AboutHand) -> None:
    dealing.reopen(table_commands.begin_undo(context, command).hands.get(pk=details["hand"]))


@command("void_hand", undo=undo_void, describe="Hand {number} at {table} is void", roles=TABLE)
def void_hand(context: Context, table: Table) -> AboutHand:
    """Discard the open hand. Stacks change only when a hand is settled, so none is touched."""
    hand = stored_hands.open_hand(table)
    hand.status = Hand.Status.VOID
    hand.save()
    return {"hand": hand.pk, "number": hand.number}


class Misdeal(AboutHand):
    again: int  # the id of the hand that is dealt in its place


def undo_misdeal(context: Context, command: Command, details: Misdeal) -> None:
    table = table_commands.begin_undo(context, command)
    table.hands.get(pk=details["again"]).delete()
    dealing.reopen(table.hands.get(pk=details["hand"]))


@command(
    "misdeal", undo=undo_misdeal, describe="A misdeal in hand {number} at {table}", roles=TABLE
)
def misdeal(context: Context, table: Table) -> Misdeal:
    """Deal again with the same button, players and blinds (TDA 2026, rule 37)."""
    hand = stored_hands.open_hand(table)
    if has_substantial_action(hand):
        raise Refusal("There has been substantial action, so the hand plays on. Or void it.")
    voided = void_hand(context, table)
    hand.pk, hand.started_at = None, context.now
    hand.save(force_insert=True)
    return {**voided, "again": hand.pk}


class StackForm(EntryForm):
    chips = ChipsField(min_value=0)
    had = forms.IntegerField(required=False)
    override = forms.BooleanField(required=False)


class StackCorrection(TypedDict):
    entry: int
    chips: int
    before: int
    was_uncounted: NotRequired[bool]
    counted: NotRequired[int]  # their whole stack, if the open hand had none for them


def undo_set_stack(context: Context, command: Command, details: StackCorrection) -> None:
    restore_stack(table_commands.begin_undo(context, command), details)


def restore_stack(table: Table, details: StackCorrection) -> None:
    player = seats.seated_entry(table, details["entry"])
    player.is_uncounted = details.get("was_uncounted", player.is_uncounted)
    if "counted" not in details:
        _add_chips(player, details["before"] - details["chips"])
        return
    if player.stack != details["counted"]:
        raise Refusal(f"{player.name}'s stack has changed since. Correct the stack instead.")
    hand = stored_hands.open_hand(table)
    hand.setup["stacks"][hand.entries.index(player.pk)] = DEEP
    hand.uncounted.append(player.pk)
    hand.save()
    player.stack = details["before"]
    player.save()


def describe_stack(details: StackCorrection, say: Wording) -> str:
    if details.get("was_uncounted"):
        return say.fill("{name}'s stack is counted: {chips:,}")
    return say.fill("{name}'s stack is corrected from {before:,} to {chips:,}")


@command(
    "set_stack",
    form=StackForm,
    undo=undo_set_stack,
    describe=describe_stack,
    roles=TABLE,
)
def set_stack(
    context: Context,
    table: Table,
    *,
    entry: int,
    chips: int,
    had: int | None = None,
    override: bool = False,
) -> StackCorrection:
    """Correct a stack to match the real chips. In a hand, `chips` is what the player has behind.

    `had` is the stack that was on record when the sheet was opened. It is checked because a sale
    at the console changes a stack without changing the table's revision. It also shows that a
    person is counting, who can be asked about a first count that is too high.
    """
    context.require_running()
    player = seats.seated_entry(table, entry)
    before = player.stack
    if had not in (None, before):
        raise Refusal(
            f"{player.name}'s stack has just been changed, perhaps by a rebuy or an add-on. "
            "Close this, and count it again."
        )
    details: StackCorrection = {"entry": entry, "chips": chips, "before": before}
    if player.is_uncounted:
        details["was_uncounted"], player.is_uncounted = True, False
    hand = seats.open_hand_of(player)
    if hand and entry in hand.uncounted:
        details["counted"] = _count_in_hand(hand, player, chips)
    else:
        if hand:
            details["before"] = stored_hands.load(hand).players[hand.entries.index(entry)].stack
        _add_chips(player, chips - details["before"])
    may_ask = "was_uncounted" in details and had is not None and not override
    if may_ask and (doubt := trusted_stacks.excess(context, player.stack, held_by=[player])):
        raise Refusal(doubt, Remedy("Save it anyway"))
    return details


def has_substantial_action(hand: Hand) -> bool:
    return is_substantial(event.what for event in stored_hands.load(hand).story)


def actions_to_reopen(hand: Hand) -> int:
    """Count the actions to undo to reopen a hand: its whole showdown, or else its last fold."""
    actions = stored_hands.actions(hand)
    played = play.replay(stored_hands.setup_of(hand, [""] * len(hand.entries)))
    for done, action in enumerate(actions):
        if played.phase is Phase.SHOWDOWN:
            return len(actions) - done
        played = play.act(played, action)
    return 1


def _add_chips(entry: Entry, chips: int) -> None:
    entries.require_live(entry)
    if entry.stack + chips < 0:
        raise Refusal(f"{entry.name} no longer has those chips. Correct the stack instead.")
    entry.stack += chips
    entry.save()
    if hand := seats.open_hand_of(entry):
        _add_to_hand(hand, entry, chips)


def _count_in_hand(hand: Hand, entry: Entry, behind: int) -> int:
    """Give an uncounted player a real stack. Return it as it was at the start of the hand."""
    index = hand.entries.index(entry.pk)
    hand.uncounted.remove(entry.pk)
    _add_to_hand(hand, entry, behind - stored_hands.load(hand).players[index].stack)
    entry.stack = hand.setup["stacks"][index]
    entry.save()
    return entry.stack


def _add_to_hand(hand: Hand, entry: Entry, chips: int) -> None:
    before = stored_hands.load(hand)
    hand.setup["stacks"][hand.entries.index(entry.pk)] += chips
    if not _plays_alike(before, hand):
        raise Refusal(f"That does not fit what {entry.name} has bet. Undo those bets first.")
    hand.save()


def _plays_alike(before: state.Hand, corrected: Hand) -> bool:
    """Whether the hand's actions still lead to the same pot and turn with a corrected stack."""
    try:
        after = stored_hands.load(corrected)
    except Refusal:
        return False
    same = (after.pot, after.turn, after.phase) == (before.pot, before.turn, before.phase)
    return same and min(after.setup.stacks) > 0
