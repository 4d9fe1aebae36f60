"""Replace one card that was entered wrongly, during a hand or straight after its showdown."""

from common.forms.base_form import Form
from common.forms.fields import CardsField
from poker.hand.cards import Card, parse_cards, require_distinct, write_cards
from poker.refusal import Refusal
from tables.hands import dealing, stored_hands, table_commands
from tables.hands.dealing import AboutHand
from tables.models import Hand, Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.models import Command


class CardForm(Form):
    wrong = CardsField(most=1)
    cards = CardsField(most=1)


class CardCorrection(AboutHand):
    action: int  # the index of the action that holds the card
    wrong: str
    right: str


def undo_correction(context: Context, command: Command, details: CardCorrection) -> None:
    hand = table_commands.begin_undo(context, command).hands.get(pk=details["hand"])
    (right,), (wrong,) = parse_cards(details["right"]), parse_cards(details["wrong"])
    _replace(context, hand, details["action"], right, wrong)


@command(
    "correct_card",
    form=CardForm,
    undo=undo_correction,
    describe="The {wrong} is corrected to the {right} in hand {number} at {table}",
    roles=TABLE,
)
def correct_card(
    context: Context, table: Table, *, wrong: tuple[Card, ...], cards: tuple[Card, ...]
) -> CardCorrection:
    """Put the card in `cards` in the place of `wrong`. A finished hand is settled again."""
    context.require_running()
    if not wrong or not cards:
        raise Refusal("Give the wrong card and the right one.")
    hand = stored_hands.latest(table)
    seen = stored_hands.load(hand).cards_seen if hand else ()
    if hand is None or wrong[0] not in seen:
        raise Refusal(f"The {wrong[0].label} is not on the table.")
    require_distinct([*seen, *cards])
    last = table_commands.next_to_undo(context.tournament, table.number)
    if hand.status != Hand.Status.OPEN and not (
        last and last.kind in ("act", "count_all_in", "correct_card")
    ):
        raise Refusal(
            "More has happened since that hand. Undo that first, or reopen the hand from More."
        )
    # A board that was entered again is in two actions, and the later one counts.
    index = max(i for i, each in enumerate(stored_hands.actions(hand)) if wrong[0] in each.cards)
    _replace(context, hand, index, wrong[0], cards[0])
    return {
        "hand": hand.pk,
        "number": hand.number,
        "action": index,
        "wrong": wrong[0].label,
        "right": cards[0].label,
    }


def _replace(context: Context, hand: Hand, index: int, old: Card, new: Card) -> None:
    dealing.reopen(hand)
    action = hand.actions.all()[index]
    action.cards = write_cards(new if card == old else card for card in parse_cards(action.cards))
    action.save(update_fields=["cards"])
    dealing.settle_if_over(context, hand, stored_hands.load(hand))
