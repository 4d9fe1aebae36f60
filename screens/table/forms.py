"""The form that describes what a player said or pushed, for a ruling."""

from typing import Any

from django import forms

from common.base_form import Form
from common.fields import AmountsField, ChipsField
from poker.hand import state
from poker.hand.betting import must_speak
from poker.hand.rulings import Gesture, Said
from poker.refusal import Refusal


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
        names = hand.setup.names
        to_come = [i for i in hand.clockwise_from(hand.turn or 0) if must_speak(hand, i)]
        self.fields["player"].choices = [  # type: ignore[attr-defined]
            (i, names[i] if i == hand.turn else f"{names[i]}, out of turn") for i in to_come
        ]

    def gesture(self) -> Gesture:
        if "player" in self.errors:
            raise Refusal("That player has no turn to come. Close this and look again.")
        for name, errors in self.errors.items():
            raise Refusal(f"{self[name].label}: {errors[0]}")
        data = self.cleaned_data
        data |= {name: data[name] or 0 for name in ("figure", "taken_back")}
        return Gesture(**data)._replace(said=Said(data["said"]))
