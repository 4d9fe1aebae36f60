"""The editor of the house rules."""

from django import forms

from poker.event.conduct import USUAL_PENALTY
from tournaments.complaints import Form, FormSet
from tournaments.fields import SanctionField


class RuleForm(Form):
    """A row with no label is no rule."""

    number = forms.IntegerField(
        required=False, min_value=1, max_value=999, widget=forms.HiddenInput
    )
    label = forms.CharField(required=False, max_length=40, label="Offence")
    penalty = SanctionField(initial=USUAL_PENALTY)
    text = forms.CharField(
        required=False, max_length=300, label="The rule", widget=forms.Textarea({"rows": 2})
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("text") and not data.get("label") and not data.get("number"):
            self.add_error("label", "Name the offence in a few words.")
        if data.get("label") and "penalty" not in self.errors and not data["penalty"]:
            self.add_error("penalty", "Enter the penalty, such as 15 minutes.")


RuleFormSet = forms.formset_factory(
    RuleForm, FormSet, extra=2, max_num=50, absolute_max=50, validate_max=True
)
