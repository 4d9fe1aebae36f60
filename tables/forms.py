"""What a dealer's screen sends."""

import re
from typing import Any

from django import forms

from poker.hand import state
from poker.hand.betting import must_speak
from poker.hand.cards import Card, parse_cards
from poker.hand.rulings import Gesture, Said
from poker.hand.state import Manner, Verb
from poker.refusal import Refusal
from tournaments.complaints import Form
from tournaments.fields import ChipsField, refusal_as_error


class CardsField(forms.CharField):
    def __init__(self, *, most: int, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=60, **kwargs)
        self.most = most

    def clean(self, value: Any) -> tuple[Card, ...]:
        with refusal_as_error():
            cards = parse_cards(super().clean(value))
        if len(cards) > self.most:
            raise forms.ValidationError(f"That is {len(cards)} cards, and the most is {self.most}.")
        return cards


class AmountsField(forms.CharField):
    """Several amounts, such as "600, 1,600" or "1000 + 2x500"."""

    def clean(self, value: Any) -> tuple[int, ...]:
        amounts: list[int] = []
        text = re.sub(r"\s*[x×*]\s*", "x", super().clean(value))
        for word in filter(None, re.split(r",(?!\d{3}\b)|[\s+;]+", text)):
            times, _, amount = word.rpartition("x")
            count = ChipsField(max_value=100).clean(times or 1)
            amounts += [ChipsField().clean(amount)] * count
        return tuple(amounts)


class RevisionForm(Form):
    revision = forms.IntegerField()


class DealForm(Form):
    button = forms.IntegerField(required=False)
    old_blinds = forms.BooleanField(required=False)


class ActionForm(Form):
    verb = forms.ChoiceField(choices={verb.value: verb.value for verb in Verb})
    player = forms.IntegerField(required=False, min_value=0, max_value=9)
    amount = ChipsField(required=False, min_value=0)
    cards = CardsField(most=5)
    manner = forms.ChoiceField(required=False, choices={m.value: m.value for m in Manner})
    breach = forms.IntegerField(required=False, min_value=1, max_value=999)


class StackForm(Form):
    entry = forms.IntegerField()
    chips = ChipsField(min_value=0)
    had = forms.IntegerField(required=False)


class GestureForm(Form):
    player = forms.TypedChoiceField(label="Who", coerce=int)
    said = forms.ChoiceField(
        required=False,
        choices={
            Said.NOTHING.value: "Nothing",
            Said.CHECK.value: "Check",
            Said.CALL.value: "Call",
            Said.RAISE.value: "Raise",
            Said.CALL_THEN_RAISE.value: "Call… raise",
            Said.ALL_IN.value: "All in",
            Said.POT.value: "Pot",
            Said.FOLD.value: "Fold",
        },
    )
    figure = ChipsField(label="A figure said", required=False)
    chips = AmountsField(label="Chips pushed", required=False, max_length=300)
    went_back = forms.BooleanField(label="Then went back for more", required=False)
    chips_first = forms.BooleanField(label="The chips landed before the words", required=False)
    taken_back = ChipsField(label="Chips taken back first", required=False, min_value=0)

    def __init__(self, data: dict[str, Any], hand: state.Hand) -> None:
        super().__init__(data)
        to_come = [i for i in hand.clockwise_from(hand.turn or 0) if must_speak(hand, i)]
        self.fields["player"].choices = [  # type: ignore[attr-defined]
            (i, hand.setup.names[i] + ("" if i == hand.turn else ", out of turn")) for i in to_come
        ]

    def gesture(self) -> Gesture:
        if "player" in self.errors:
            raise Refusal("That player has no turn to come. Close this and look again.")
        for name, errors in self.errors.items():
            raise Refusal(f"{self[name].label}: {errors[0]}")
        data = self.cleaned_data
        data |= {name: data[name] or 0 for name in ("figure", "taken_back")}
        return Gesture(**data)._replace(said=Said(data["said"]))
