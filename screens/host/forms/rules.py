"""The formset for the house rules."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django import forms

from common.forms.base_form import Form, FormSet
from common.forms.edit_form import EditForm
from common.forms.fields import SanctionField
from poker.event.conduct import USUAL_PENALTY, penalty_label
from poker.files.names import one_line
from tournaments.rulebook import Row

_MOST_RULES = 50


class RuleForm(Form):
    """One rule. A row with no label is ignored, which is how a rule is removed."""

    number = forms.IntegerField(
        required=False, min_value=1, max_value=999, widget=forms.HiddenInput
    )
    label = forms.CharField(required=False, max_length=40, label="Offence")
    penalty = SanctionField(initial=penalty_label(USUAL_PENALTY))
    text = forms.CharField(
        required=False, max_length=300, label="The rule", widget=forms.Textarea({"rows": 2})
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("text") and not data.get("label") and not data.get("number"):
            self.add_error("label", "Name the offence in a few words.")
        if data.get("label") and "penalty" not in self.errors and not data["penalty"]:
            self.add_error("penalty", "Enter the penalty, such as 15 minutes.")


class BaseRuleFormSet(FormSet):
    stored: list[Row]
    page: EditForm

    def clean(self) -> None:
        if not any(self.errors) and not self._sent:
            raise forms.ValidationError(
                "Keep at least one rule: every penalty is given against one."
            )

    @property
    def _sent(self) -> list[Row]:
        return [
            Row(d["number"], one_line(d["label"]), one_line(d["text"]), d["penalty"].code)
            for d in (form.cleaned_data for form in self)
            if d.get("label")
        ]

    def merged(self) -> list[Row]:
        """Return the rules merged with others' changes. A conflict becomes an error of `page`."""
        old = [row for row in self._sent if row.number]
        theirs = self.page.merge_rows(_as_shown(old), "Rule")
        rows = {row.number or 0: row for row in old if _name(row) not in theirs}
        rows |= {row.number or 0: row for row in self.stored if _name(row) in theirs}
        written = {row[1:] for row in rows.values()}  # A double tap adds a rule once.
        new = [row for row in self._sent if not row.number and row[1:] not in written]
        if not 0 < len(rows) + len(new) <= _MOST_RULES:
            self.page.add_error(
                None, f"With the changes made elsewhere, that is not from 1 to {_MOST_RULES} rules."
            )
        return [*(rows[number] for number in sorted(rows)), *new]


RuleFormSet = forms.formset_factory(
    RuleForm,
    BaseRuleFormSet,
    extra=2,
    max_num=_MOST_RULES,
    absolute_max=_MOST_RULES,
    validate_max=True,
)


def rule_formset(data: Any, rules: Iterable[Sequence[Any]], page: EditForm) -> BaseRuleFormSet:
    """Build the formset. `page` is the page's main form, which records the rows it showed."""
    stored = list(map(Row._make, rules))
    formset: Any = RuleFormSet(data, initial=None if data else list(map(_initial, stored)))
    formset.stored, formset.page = stored, page
    page.rows |= _as_shown(stored)
    return formset  # type: ignore[no-any-return]


def numbered(rules: Sequence[Row], stored: Sequence[Row]) -> list[list[Any]]:
    """Return the rules as the house stores them, giving new rules the next numbers."""
    following = count(max((row.number or 0 for row in (*rules, *stored)), default=0) + 1)
    return [[row.number or next(following), *row[1:]] for row in rules]


def _initial(row: Row) -> dict[str, Any]:
    return row._asdict() | {"penalty": penalty_label(row.penalty)}


def _name(row: Row) -> str:
    return f"Rule {row.number}"


def _as_shown(rules: Iterable[Row]) -> dict[str, str]:
    return {
        _name(row): "{label}, {penalty}. {text}".format(**_initial(row)).strip() for row in rules
    }
