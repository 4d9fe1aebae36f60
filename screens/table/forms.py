"""A table's forms: what a player said or pushed, for a ruling, and the bets that make a pot."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from common.forms.base_form import Form
from common.forms.fields import AmountsField, ChipsField
from poker.event.schedules import Period
from poker.figures import figure
from poker.hand import state
from poker.hand.betting import must_speak
from poker.hand.pot_limit import betting_the_pot
from poker.hand.rulings import Gesture, Said
from poker.refusal import Refusal
from screens.template_context import TemplateContext

BETS = [f"bet{number}" for number in range(1, 11)]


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


class PotForm(Form):
    after_flop = forms.BooleanField(required=False)
    middle = ChipsField(required=False, min_value=0)
    own = ChipsField(required=False, min_value=0)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields |= {name: ChipsField(required=False, min_value=0) for name in BETS}

    def answer(self, level: Period, just_ended: Period) -> TemplateContext:
        if not self.is_valid():
            typed = {"text": self.data.get(next(iter(self.errors)), "")[:20]}
            raise Refusal(gettext("“%(text)s” is not a number of chips.") % typed)
        data = self.cleaned_data
        middle, own = data["middle"] or 0, data["own"] or 0
        bets = [data[name] for name in BETS if data[name]]
        if data["after_flop"] and not middle:
            raise Refusal(gettext("Enter what is in the middle."))
        is_old = not data["after_flop"] and not self._holds_the_blinds(level)
        if is_old and not self._holds_the_blinds(level := just_ended):
            raise Refusal(
                gettext(
                    "Before the flop, both blinds count in full, even if one is short or dead. "
                    "Keep them in the first two boxes."
                )
            )
        if own and own not in bets:
            message = gettext("Put your own %(chips)s among the bets too.")
            raise Refusal(message % {"chips": figure(own)})
        may = betting_the_pot(middle=middle, bets=bets, own=own, big_blind=level.big_blind)
        pot = middle + sum(bets) + may.to_call
        return {"may": may, "is_a_raise": bool(bets), "pot": pot, "is_old": is_old}

    def _holds_the_blinds(self, level: Period) -> bool:
        less, more = sorted(self.cleaned_data[name] or 0 for name in BETS[:2])
        return less >= level.small_blind and more >= level.big_blind
