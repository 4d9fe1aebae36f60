"""Enter the actions of the open hand, and call the clock on a player."""

from typing import TypedDict

from django import forms

from common.forms.base_form import Form
from common.forms.fields import CardsField, ChipsField
from players import entries
from poker.hand import play, state
from poker.hand.cards import Card
from poker.hand.limits import options
from poker.hand.rulings import breach_by
from poker.hand.state import Action, Manner, Verb
from poker.refusal import Refusal
from tables.hands import dealing, stored_hands, table_commands
from tables.hands.dealing import AboutHand
from tables.models import Hand, Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

_RULINGS = (Verb.KILL, Verb.AMEND, Verb.AWARD, Verb.RESET_BOARD)
_SENTENCES: dict[str, str] = {
    Verb.FOLD: "{name} folds in hand {number} at {table}",
    Verb.CHECK: "{name} checks in hand {number} at {table}",
    Verb.CALL: "{name} calls in hand {number} at {table}",
    Verb.RAISE: "{name} makes it {amount:,} in hand {number} at {table}",
    Verb.DEAL: "The board is dealt in hand {number} at {table}",
    Verb.SHOW: "{name} shows in hand {number} at {table}",
    Verb.MUCK: "{name} mucks in hand {number} at {table}",
    Verb.KILL: "{name}'s hand is killed in hand {number} at {table}",
    Verb.AMEND: "The bet is corrected to {amount:,} in hand {number} at {table}",
    Verb.AWARD: "The pot is awarded to {name} in hand {number} at {table}",
    Verb.RESET_BOARD: "The board is corrected in hand {number} at {table}",
}
_ANY_OTHER_ACTION = "An action in hand {number} at {table}"


class ActionForm(Form):
    verb = forms.ChoiceField(choices={verb.value: verb.value for verb in Verb})
    player = forms.IntegerField(required=False, min_value=0, max_value=9)
    amount = ChipsField(required=False, min_value=0)
    cards = CardsField(most=5)
    manner = forms.ChoiceField(required=False, choices={m.value: m.value for m in Manner})
    breach = forms.IntegerField(required=False, min_value=1, max_value=999)


class ActionTaken(AboutHand):
    verb: str
    entry: int | None  # None if it was no player's action, such as dealing the board
    amount: int


def undo_action(context: Context, command: Command, details: ActionTaken) -> None:
    hand = table_commands.begin_undo(context, command).hands.get(pk=details["hand"])
    dealing.reopen(hand)
    hand.actions.latest("pk").delete()


def describe_action(details: ActionTaken, say: Wording) -> str:
    action = say.fill(_SENTENCES.get(details["verb"], _ANY_OTHER_ACTION))
    return action if say.command.routine else f"{action}, by a ruling"


@command("act", form=ActionForm, undo=undo_action, describe=describe_action, roles=TABLE)
def act(
    context: Context,
    table: Table,
    *,
    verb: str,
    player: int | None = None,
    amount: int | None = None,
    cards: tuple[Card, ...] = (),
    manner: str = "",
    breach: int | None = None,
) -> ActionTaken:
    """Add an action to the open hand. `player` is an index into the hand's entries."""
    hand = stored_hands.open_hand(table)
    action = Action(Verb(verb), player, amount or 0, cards, Manner(manner))
    before = stored_hands.load(hand)
    after = play.act(before, action)
    require_possible_bets(context.tournament, hand, after)
    entry = hand.entries[player] if player is not None and player < len(hand.entries) else None
    stored_hands.record(hand, action, (breach or breach_by(before, action)) if entry else None)
    # Only the floor's rulings go in the director's log.
    if action.verb not in _RULINGS and action.manner is not Manner.OVERRULED:
        context.keep_quiet()
    dealing.settle_if_over(context, hand, after)
    return {
        "hand": hand.pk,
        "number": hand.number,
        "verb": verb,
        "entry": entry,
        "amount": action.amount,
    }


def require_possible_bets(tournament: Tournament, hand: Hand, played: state.Hand) -> None:
    """An uncounted stack never runs out, so only the chips in play can limit its bets."""
    for i in map(hand.entries.index, hand.uncounted):
        bet = played.players[i].bet
        if bet and bet == played.level and bet > entries.totals(tournament).chips:
            raise Refusal(
                f"That is more than all the chips in play. If {played.setup.names[i]} is all in, "
                "tap All in… and enter the chips, which nobody has counted."
            )


class ClockCall(TypedDict):
    entry: int
    seconds: int  # how long they have to act


def undo_clock_call(context: Context, command: Command, details: ClockCall) -> None:
    table_commands.begin_undo(context, command)


@command("call_clock", undo=undo_clock_call, describe="The clock is called on {name}", roles=TABLE)
def call_clock(context: Context, table: Table) -> ClockCall:
    """Start a countdown for the player to act. It runs until the table's next command."""
    hand = stored_hands.open_hand(table)
    context.keep_quiet()
    player = options(stored_hands.load(hand)).player
    return {"entry": hand.entries[player], "seconds": context.tournament.seconds_to_act}
