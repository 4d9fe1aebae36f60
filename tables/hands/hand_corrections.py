"""Put a table right: misdeals, void hands, stacks, and taking back what a dealer did."""

from players import entries, penalties
from players.models import Entry
from poker.hand import play, state
from poker.hand.state import Phase, is_substantial
from poker.refusal import Refusal
from tables import seats
from tables.hands import stored_hands
from tables.hands.dealing import move_chips, next_to_undo, take_table
from tables.models import Hand, Seat, Table
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command


def void_hand(context: Context, table: Table) -> Details:
    """Forget the open hand. Stacks change only when a hand is settled, so none is touched."""
    hand = stored_hands.open_hand(table)
    hand.status = Hand.Status.VOID
    hand.save()
    return {"hand": hand.pk, "number": hand.number}


def misdeal(context: Context, table: Table) -> Details:
    """Deal again with the same button, players and blinds (TDA 2026, rule 37)."""
    hand = stored_hands.open_hand(table)
    if has_substantial_action(hand):
        raise Refusal("There has been substantial action, so the hand plays on. Or void it.")
    details = void_hand(context, table)
    hand.pk, hand.started_at = None, context.now
    hand.save(force_insert=True)
    return details | {"again": hand.pk}


def has_substantial_action(hand: Hand) -> bool:
    return is_substantial(event.what for event in stored_hands.load(hand).story)


def actions_to_reopen(hand: Hand) -> int:
    """How many to take back from a settled hand: its whole showdown, or else its last fold."""
    actions = stored_hands.actions(hand)
    played = play.replay(stored_hands.setup_of(hand, [""] * len(hand.entries)))
    for done, action in enumerate(actions):
        if played.phase is Phase.SHOWDOWN:
            return len(actions) - done
        played = play.act(played, action)
    return 1


def set_stack(
    context: Context, table: Table, *, entry: int, chips: int, had: int | None = None
) -> Details:
    """Real chips outrank the screen. In a hand, `chips` is what the player has behind.

    `had` is the stack on record when the sheet was opened. A sale at the console changes it
    without changing the table's revision.
    """
    context.require_running()
    player = seats.seated_entry(table, entry)
    before = player.stack
    if had not in (None, before):
        raise Refusal(
            f"{player.name}'s stack has just been changed, perhaps by a rebuy or an add-on. "
            "Close this, and count it again."
        )
    if hand := seats.open_hand_of(player):
        before = stored_hands.load(hand).players[hand.entries.index(entry)].stack
    _add_chips(player, chips - before)
    return {"entry": entry, "chips": chips, "before": before}


def undo_deal(context: Context, command: Command) -> None:
    hand = _rewind(context, command).hands.get(pk=command.details["hand"])
    _reopen(hand)
    hand.delete()


def undo_act(context: Context, command: Command) -> None:
    hand = _rewind(context, command).hands.get(pk=command.details["hand"])
    _reopen(hand)
    hand.actions.latest("pk").delete()


def undo_void(context: Context, command: Command) -> None:
    _reopen(_rewind(context, command).hands.get(pk=command.details["hand"]))


def undo_misdeal(context: Context, command: Command) -> None:
    table = _rewind(context, command)
    table.hands.get(pk=command.details["again"]).delete()
    _reopen(table.hands.get(pk=command.details["hand"]))


def undo_clock(context: Context, command: Command) -> None:
    _rewind(context, command)


def undo_set_stack(context: Context, command: Command) -> None:
    details = command.details
    player = seats.seated_entry(_rewind(context, command), details["entry"])
    _add_chips(player, details["before"] - details["chips"])


def _add_chips(entry: Entry, chips: int) -> None:
    entries.require_live(entry)
    if entry.stack + chips < 0:
        raise Refusal(f"{entry.name} no longer has those chips. Correct the stack instead.")
    entry.stack += chips
    entry.save()
    if hand := seats.open_hand_of(entry):
        before = stored_hands.load(hand)
        hand.setup["stacks"][hand.entries.index(entry.pk)] += chips
        if not _plays_alike(before, hand):
            raise Refusal(f"That does not fit what {entry.name} has bet. Undo those bets first.")
        hand.save()


def _plays_alike(before: state.Hand, corrected: Hand) -> bool:
    try:
        after = stored_hands.load(corrected)
    except Refusal:
        return False
    same = (after.pot, after.turn, after.phase) == (before.pot, before.turn, before.phase)
    return same and min(after.setup.stacks) > 0


def _rewind(context: Context, command: Command) -> Table:
    assert command.table is not None
    context.require_running()
    if next_to_undo(context.tournament, command.table) != command:
        label = seats.find_table(context.tournament, command.table).label
        raise Refusal(f"More has happened at {label} since. Undo that first.")
    context.table_only, context.routine = command.table_only, command.routine
    return take_table(context, command.table)


def _reopen(hand: Hand) -> None:
    if hand.status == Hand.Status.OPEN:
        return
    seated = dict(Seat.objects.filter(table=hand.table).values_list("entry", "number"))
    left_with = hand.outcome["stacks"] if hand.outcome else hand.setup["stacks"]
    for entry, seat, stack in zip(stored_hands.players(hand), hand.seats, left_with, strict=True):
        if seated.get(entry.pk) != seat or entry.status != Entry.Status.LIVE:
            raise Refusal(
                f"{entry.name} has left the seat since. The director can undo that first."
            )
        if entry.stack != stack:
            raise Refusal(f"{entry.name}'s stack has changed since. Undo that first.")
    penalties.unmiss(hand.entries, counted_by=f"hand {hand.pk}")
    move_chips(hand, left_with, hand.setup["stacks"])
    hand.status, hand.outcome = Hand.Status.OPEN, None
    hand.save()
