"""The formset for a chip set."""

from typing import Any

from django import forms

from common.forms.base_form import Form, FormSet
from common.forms.edit_form import EditForm
from common.forms.fields import ChipsField
from poker.event.chips import COLOURS, Chip
from poker.figures import figure

_MOST_CHIPS = 10


class ChipForm(Form):
    """One denomination. A row with no value is ignored."""

    value = ChipsField(required=False, max_value=10**9)
    colour = forms.ChoiceField(
        required=False, choices={"": "Colour"} | {name: name.capitalize() for name in COLOURS}
    )
    owned = ChipsField(required=False, max_value=10**6, label="How many")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self:
            field.field.widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        if self.cleaned_data.get("value") and not self.cleaned_data.get("colour"):
            self.add_error("colour", "Choose this chip's colour.")


class ChipFormSet(FormSet):
    stored: list[Chip]
    page: EditForm

    def clean(self) -> None:
        if any(self.errors):
            return
        values = [chip.value for chip in self.chips]
        if twice := next((value for value in values if values.count(value) > 1), None):
            raise forms.ValidationError(
                f"Two chips are worth {figure(twice)}. Put them on one row."
            )

    @property
    def chips(self) -> list[Chip]:
        rows = (Chip(**form.cleaned_data) for form in self if form.cleaned_data.get("value"))
        return sorted(rows, key=lambda chip: chip.value)

    def merged(self) -> list[list[Any]]:
        """Return the chips merged with others' changes. A conflict becomes an error of `page`."""
        theirs = self.page.merge_rows(_as_shown(self.chips), "Chip")
        chips = [chip for chip in self.chips if _name(chip) not in theirs]
        chips += [chip for chip in self.stored if _name(chip) in theirs]
        if len(chips) > _MOST_CHIPS:
            self.page.add_error(
                None, f"With those added elsewhere, that is over {_MOST_CHIPS} chips."
            )
        return [list(chip) for chip in sorted(chips, key=lambda chip: chip.value)]


def chip_formset(data: Any, chips: list[Chip], page: EditForm | None = None) -> ChipFormSet:
    """Build the formset. `page` is the page's main form, which records the rows it showed."""
    limits: Any = dict.fromkeys(("max_num", "absolute_max"), _MOST_CHIPS)
    factory = forms.formset_factory(ChipForm, ChipFormSet, extra=max(2, 6 - len(chips)), **limits)
    initial = None if data else [chip._asdict() for chip in chips]
    formset: Any = factory(data, initial=initial, prefix="chip")
    formset.stored, formset.page = chips, page or EditForm()
    formset.page.rows |= _as_shown(chips)
    return formset  # type: ignore[no-any-return]


def _name(chip: Chip) -> str:
    return f"Chip {figure(chip.value)}"


def _as_shown(chips: list[Chip]) -> dict[str, str]:
    return {_name(chip): f"{chip.owned or 'uncounted'} {chip.colour}" for chip in chips}
