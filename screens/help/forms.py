"""The calculators' forms, for hands that no dealer's screen is tracking."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy, pgettext

from common.forms.base_form import Form
from common.forms.fields import AmountsField, CardsField, ChipsField
from common.forms.percent_fields import PercentField
from poker import short_names
from poker.figures import figure
from poker.files.names import one_line
from poker.hand import questions, state
from poker.hand.questions import Rake, Stake
from poker.hand.structures import USUAL_FIGURES, Game, Limit, parse_figures
from poker.hand.variants import HOLDEM, VARIANTS, Variant
from poker.refusal import Refusal
from tournaments.models import GAME_CHOICES

MOST_PLAYERS = 10


def require_valid(form: forms.Form, player: str = "") -> dict[str, Any]:
    """Return the cleaned data, or raise the first error as a refusal.

    Only the answer is redrawn as the user types, so errors have to be shown there.
    """
    for name, errors in form.errors.items():
        label, error = form[name].label, errors[0]
        raise Refusal(f"{player}. {label}: {error}" if player else f"{label}: {error}")
    return form.cleaned_data


class GameForm(Form):
    """A question whose answer depends on the game."""

    variants = tuple(VARIANTS.values())
    variant = forms.ChoiceField(
        label="Game", required=False, choices={each.key: each.label for each in variants}
    )

    @property
    def chosen(self) -> Variant:
        return VARIANTS.get(self.data.get("variant", ""), HOLDEM)


class WinnerForm(GameForm):
    board = CardsField(most=5, label=gettext_lazy("Board"))

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        for number in range(1, MOST_PLAYERS + 1):
            label = pgettext("a player's cards", "Hand %(number)s") % {"number": number}
            self.fields[f"hand{number}"] = CardsField(most=self.chosen.hole_cards, label=label)

    @property
    def hands(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("hand")]


class StakeForm(Form):
    """One player's part in an all-in."""

    playing = forms.BooleanField(required=False)
    name = forms.CharField(required=False, max_length=60)
    chips = ChipsField(label="Put in", required=False)
    state = forms.ChoiceField(
        required=False, choices={"": "All in", "covers": "Has chips left", "folded": "Folded"}
    )

    def __init__(
        self, data: Mapping[str, Any], key: int, title: str, short_title: str, variant: Variant
    ) -> None:
        super().__init__(data, prefix=f"p{key}")
        self.fields["cards"] = CardsField(most=variant.hole_cards)
        self.key, self.title, self.short_title = key, title, short_title

    def ask_if_all_in(self) -> None:
        """At a table a wrong guess puts a player out, so "All in" becomes a choice to make."""
        field = self.fields["state"]
        others = list(field.choices)[1:]  # type: ignore[attr-defined]
        field.choices = [("", "All in?"), ("all_in", "All in"), *others]  # type: ignore[attr-defined]

    def stake(self) -> Stake:
        data = require_valid(self, self.title)
        name = one_line(data["name"]) or self.title
        if not data["chips"]:
            raise Refusal(f"Enter what {name} put in, over the whole hand.")
        is_all_in, has_folded = data["state"] in ("", "all_in"), data["state"] == "folded"
        return Stake(name, data["chips"], is_all_in, has_folded, data["cards"])


class AtTable(NamedTuple):
    """What a tournament knows about an all-in before anything is typed."""

    seated: Sequence[tuple[int, str]]  # entries and names, by seat
    smaller_chips: Sequence[int]  # denominations that have been coloured up
    places: Callable[[Mapping[int, int]], Sequence[int]]  # takes the losers' stacks by entry
    chips_in_play: int
    big_blind: int
    stacks: Mapping[int, int]  # by entry, for those whose stack on record is up to date


class SplitForm(GameForm):
    board = CardsField(most=5)
    dead = ChipsField(
        label="Big-blind ante, and small bets of those who folded", required=False, min_value=0
    )
    chip = ChipsField(label="Smallest chip", required=False)
    first = forms.TypedChoiceField(
        label="First to the button's left", coerce=int, required=False, empty_value=None
    )
    rake_percent = PercentField(
        label="Rake, per cent", required=False, min_value=0, max_value=50, decimal_places=2
    )
    rake_cap = ChipsField(label="Rake cap", required=False)

    def __init__(self, data: Mapping[str, Any], table: AtTable | None) -> None:
        super().__init__(data)
        self.table = table
        seated = [(number, f"Player {number}") for number in range(1, MOST_PLAYERS + 1)]
        if table:
            seated = list(table.seated)
            del self.fields["rake_percent"], self.fields["rake_cap"]
        self.fields["first"].choices = seated  # type: ignore[attr-defined]
        short = short_names.at_a_table(title for _, title in seated)
        self.rows = [
            StakeForm(data, key, title, short[title], self.chosen) for key, title in seated
        ]
        for row in self.rows if table else ():
            row.ask_if_all_in()

    def players(self) -> list[StakeForm]:
        """Return the rows of the players in the all-in, starting from the button's left."""
        keys = [row.key for row in self.rows]
        first = require_valid(self)["first"]
        start = keys.index(first) if first else 0
        return [row for row in self.rows[start:] + self.rows[:start] if row["playing"].value()]

    def split(self, stakes: Sequence[Stake]) -> questions.Split:
        data = self.cleaned_data
        rake = Rake(data.get("rake_percent") or Decimal(0), data.get("rake_cap"))
        if rake.cap and not rake.percent:
            raise Refusal("There is a rake cap, but no rake. Enter the per cent, or clear the cap.")
        names = [stake.name for stake in stakes]
        if not self.table and (twice := [name for name in names if names.count(name) > 1]):
            raise Refusal(f"Two players are called {twice[0]}. Give them different names.")
        most = max((stake.chips for stake in stakes if not stake.folded), default=None)
        # A player who is away still posts the big blind, and is folded.
        blind = self.table.big_blind if self.table else 0
        if most and (folders := [s.name for s in stakes if s.chips > max(most, blind)]):
            raise Refusal(
                f"{folders[0]} folded, but put in more than anyone who is still in the hand. "
                "Check the amounts, and who folded."
            )
        if rake.cap and rake.cap < (chip := self.dividing_chip(stakes)):
            raise Refusal(
                f"The rake's cap of {figure(rake.cap)} is less than the smallest chip, "
                f"{figure(chip)}."
            )
        return questions.split_all_in(
            stakes, data["board"], rake=rake, variant=self.chosen, **self._chips
        )

    def not_known_all_in(
        self, stakes: Sequence[Stake], split: questions.Split
    ) -> list[tuple[StakeForm, int | None]]:
        """Return the losers who may have chips left, each with any stack that is on record.

        With no stack to go by, only a player who put in less than another must be all in.
        """
        if not self.table:
            return []
        rows, most = self.players(), max(stake.chips for stake in stakes if not stake.folded)
        to_ask: list[tuple[StakeForm, int | None]] = []
        for row, chips in ((rows[i], stakes[i].chips) for i in split.out):
            stack = self.table.stacks.get(row.key, 0)
            if row.cleaned_data["state"] or chips == stack:
                continue
            if chips < stack or chips == most:
                to_ask.append((row, stack if chips < stack else None))
        return to_ask

    def dividing_chip(self, stakes: Sequence[Stake]) -> int:
        return questions.dividing_chip(stakes, **self._chips)

    @property
    def _chips(self) -> dict[str, Any]:
        return {
            "dead": self.cleaned_data["dead"] or 0,
            "chip": self.cleaned_data["chip"] or 1,
            "smaller_chips": self.table.smaller_chips if self.table else (),
        }


class RaiseForm(Form):
    game = forms.ChoiceField(label="Betting", choices=GAME_CHOICES)
    big_blind = ChipsField(required=False)
    limits = forms.CharField(required=False, max_length=80)
    street = forms.TypedChoiceField(
        coerce=int, choices=[(i, name.capitalize()) for i, name in enumerate(state.STREETS)]
    )
    wagers = AmountsField(
        label="Bets and raises so far",
        required=False,
        max_length=200,
        help_text="Totals on this street, in order, all-ins too: 600 1600",
    )
    already_in = ChipsField(label="Already in for", required=False, min_value=0)
    has_acted = forms.BooleanField(
        label="Has checked, called or bet on this street", required=False
    )
    pot = ChipsField(
        label="The pot, with every bet in front",
        required=False,
        help_text="Before the flop, count both blinds in full.",
    )
    two_left = forms.BooleanField(label="Only two are left in the hand", required=False)
    amount = ChipsField(label="Wants to make it", required=False)
    stack = ChipsField(label="Chips behind, if short", required=False)

    def betting_round(self, house: Limit) -> state.Hand:
        data = require_valid(self)
        game = Game(data["game"])
        figures = parse_figures(data["limits"], game) if game in USUAL_FIGURES else ()
        if not figures and not data["big_blind"]:
            raise Refusal("Enter the big blind.")
        if game is Game.POT_LIMIT and not data["pot"]:
            raise Refusal("Enter the pot: in pot limit it sets the largest raise.")
        if data["amount"] and data["amount"] <= (data["already_in"] or 0):
            raise Refusal(
                f"The player is already in for {figure(data['already_in'])}, so cannot make it "
                f"{figure(data['amount'])}. Enter the total that they want it to be."
            )
        return questions.betting_round(
            house._replace(game=game, figures=figures),
            big_blind=figures[0] if figures else data["big_blind"],
            street=data["street"],
            wagers=data["wagers"],
            already_in=data["already_in"] or 0,
            has_acted=data["has_acted"],
            pot=data["pot"] or 0,
            stack=data["stack"] or questions.DEEP,
            two_left=data["two_left"],
        )


class PotOddsForm(GameForm):
    pot = ChipsField(label="The pot, with every bet in front", required=False)
    to_call = ChipsField(required=False)
    outs = ChipsField(required=False, max_value=30, help_text="The cards that would make the hand.")
