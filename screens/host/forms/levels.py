"""The level editor's forms."""

from collections.abc import Mapping
from typing import Any

from django import forms

from common.forms.base_form import Form, FormSet
from common.forms.edit_form import KeyedForm
from common.forms.fields import ChipsField, LineField, refusal_as_error
from floor.planning import game_choices
from poker.event.schedules import MAX_LABEL, Override, Period, payable_half
from poker.figures import marks
from poker.files.structures.game_columns import TITLES
from poker.files.structures.tokens import Role
from poker.hand.structures import USUAL_FIGURES, Game, parse_figures, write_figures
from screens.host.forms.importing.grids import GridForm
from tournaments import levels
from tournaments.models import ANTE_CHOICES, GAME_CHOICES

_MISSING_BLIND = {"small_blind": "Enter the small blind.", "big_blind": "Enter the big blind."}


class ScheduleForm(KeyedForm):
    version = forms.CharField(required=False)
    variant = forms.ChoiceField(label="Main game", choices=game_choices.SINGLE, required=False)
    game = forms.ChoiceField(label="Betting", choices=GAME_CHOICES)
    antes = forms.ChoiceField(choices=ANTE_CHOICES)
    # For a structure that was read from a file.
    level_minutes = ChipsField(required=False, max_value=24 * 60, label="Minutes a level")
    break_minutes = ChipsField(required=False, max_value=24 * 60, label="Minutes a break")
    passed_over = forms.CharField(required=False, widget=forms.HiddenInput)

    uncompared = ("version", "level_minutes", "break_minutes")


class LevelGridForm(GridForm):
    roles = {
        Role.SMALL: "Small blind",
        Role.BIG: "Big blind",
        Role.BLINDS: "Both blinds",
        Role.ANTE: "Ante",
        Role.LENGTH: "Minutes",
        Role.RUNNING: "Clock time",
        Role.LIMITS: "Limits",
        Role.NUMBER: "Level",
        Role.TYPE: "Kind",
        Role.FLAG: "Is a break",
        Role.NOTES: "Notes",
        Role.TEXT: "As written",
        **TITLES,
    }
    marks = {**GridForm.marks, "break": "Break"}


class LevelForm(Form):
    """In fixed and spread limit, the big blind is the first figure of the limits."""

    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    is_break = forms.BooleanField(required=False, widget=forms.HiddenInput)
    small_blind = ChipsField(required=False)
    big_blind = ChipsField(required=False)
    limits = forms.CharField(required=False, max_length=80)
    ante = ChipsField(required=False, min_value=0)
    minutes = ChipsField(required=False, max_value=24 * 60)
    variant = forms.ChoiceField(
        label="Game", required=False, choices={"": "Main game"} | game_choices.SINGLE
    )
    game = forms.ChoiceField(
        label="Betting", required=False, choices={"": "Main betting"} | GAME_CHOICES
    )
    label = LineField(
        required=False, max_length=MAX_LABEL, widget=forms.TextInput({"placeholder": "Label"})
    )
    source = forms.CharField(required=False, widget=forms.HiddenInput)
    doubt = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, game: Game, usual: Mapping[str, Any], **kwargs: Any) -> None:
        """`usual` may hold the minutes to use for levels and breaks that have none."""
        super().__init__(*args, **kwargs)
        self.main_game, self.usual = game, usual
        self.empty_permitted = False  # A row that was added and left blank is a mistake.
        for field in self.visible_fields():
            field.field.widget.attrs["aria-label"] = field.label

    def clean_minutes(self) -> int:
        usual = self.usual.get(
            "break_minutes" if self.cleaned_data["is_break"] else "level_minutes"
        )
        if minutes := self.cleaned_data["minutes"] or usual:
            return int(minutes)
        raise forms.ValidationError("Enter the minutes.")

    def clean_limits(self) -> tuple[int, ...]:
        typed, big_blind = self.cleaned_data["limits"], self.cleaned_data.get("big_blind")
        game = Game(self["game"].data) if self["game"].data in GAME_CHOICES else self.main_game
        if game not in USUAL_FIGURES or self.cleaned_data["is_break"]:
            return ()
        if big_blind and not typed:
            return tuple(big_blind * times for times in USUAL_FIGURES[game])
        with refusal_as_error():
            return parse_figures(typed, game)

    def clean(self) -> None:
        data = self.cleaned_data
        if data["is_break"] or "limits" in self.errors:
            return
        if data["limits"]:
            data["big_blind"] = data["limits"][0]
            data["small_blind"] = data.get("small_blind") or payable_half(data["big_blind"])
        for name, message in _MISSING_BLIND.items():
            if name not in self.errors and not data.get(name):
                self.add_error(name, message)
        if data.get("small_blind", 0) > data.get("big_blind", float("inf")):
            self.add_error("big_blind", "The big blind cannot be less than the small blind.")

    @property
    def row(self) -> levels.Row:
        data = self.cleaned_data
        if data["is_break"]:
            return levels.Row(data["id"], Period(data["minutes"]))
        stakes = data["small_blind"], data["big_blind"], data["ante"] or 0, data["limits"]
        override = Override(data["variant"], data["game"], data["label"])
        return levels.Row(data["id"], Period(data["minutes"], *stakes).with_override(override))


def as_typed(row: levels.Row, game: Game) -> dict[str, Any]:
    figures = {name: figure or "" for name, figure in row.period._asdict().items()}
    override = row.period.override
    figures |= override._asdict()
    limits = write_figures(row.period.limits, Game(override.game or game)).replace(
        marks().group, ""
    )
    return figures | {"id": row.id, "is_break": row.period.is_break, "limits": limits}


LevelFormSet = forms.formset_factory(
    LevelForm,
    FormSet,
    extra=0,
    max_num=levels.MAX_LEVELS,
    absolute_max=levels.MAX_LEVELS,
    validate_max=True,
)


def bound_levels(form: ScheduleForm) -> "forms.BaseFormSet[LevelForm]":
    """Return the formset of levels that was posted with this form."""
    form.is_valid()
    game = Game(form.cleaned_data.get("game", Game.NO_LIMIT))
    return LevelFormSet(form.sent, form_kwargs={"game": game, "usual": form.cleaned_data})


def readable_schedule(data: Mapping[str, Any]) -> list[Period]:
    """Return the valid rows of an unsaved post, for the editor's warnings and charts.

    A row with no minutes yet is included, so that its neighbours are not taken for a jump.
    """
    typed = {name: data[name] for name in data if name != "shown"}
    typed |= {name: typed.get(name) or "20" for name in ("level_minutes", "break_minutes")}
    return [level.row.period for level in bound_levels(ScheduleForm(typed)) if level.is_valid()]
