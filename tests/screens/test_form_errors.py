"""What a form says when it is wrong, and when it is saved."""

import pytest
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver

from common.forms.base_form import Form, FormSet
from common.forms.fields import AmountsField, ChipsField
from screens.host.forms.rules import RuleFormSet
from tests.pages import form_fields, words

OURS = ("screens", "records", "common", "floor", "tables", "players", "tournaments")


def descendants(base):
    return [kind for child in base.__subclasses__() for kind in (child, *descendants(child))]


def test_every_form_has_the_wording():
    assert get_resolver().url_patterns  # which imports them all
    ours = [kind for kind in descendants(forms.BaseForm) if kind.__module__.startswith(OURS)]
    assert len(ours) > 50
    assert [kind for kind in ours if not issubclass(kind, Form)] == []
    sets = [k for k in descendants(forms.BaseFormSet) if getattr(k, "form", None) in ours]
    assert sets
    assert [kind for kind in sets if not issubclass(kind, FormSet)] == []


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        (forms.CharField(), " ", "This is blank. Fill it in."),
        (forms.CharField(max_length=2), "50%", "That is too long: it has 3 characters, and the"),
        (forms.CharField(), "a\0", "That holds a character that cannot be stored."),
        (forms.IntegerField(), "", "This is blank. Enter a whole number."),
        (forms.IntegerField(), "1.5", "That is not a whole number."),
        (forms.FloatField(), "lots", "That is not a number."),
        (forms.DecimalField(decimal_places=2), "0.125", "That has too many decimal places"),
        (ChipsField(max_value=5_000), "6k", "That is too high: the most is 5,000."),
        (ChipsField(), "0", "That is too low: the least is 1."),
        (AmountsField(), "101x5", "That is too high: the most is 100."),
        (AmountsField(), "5 0", "That is too low: the least is 1."),
        (forms.EmailField(), "ann", "That is not an email address, such as ann@example.org."),
        (forms.ChoiceField(choices={"a": "A"}), "", "Nothing is chosen. Choose one."),
        (forms.ChoiceField(choices={"a": "A"}), "b", "That is not one of the choices"),
        (forms.FileField(), SimpleUploadedFile("a.csv", b""), "That file is empty."),
        (forms.CharField(error_messages={"required": "Give a reason."}), "", "Give a reason."),
    ],
)
def test_a_message_names_the_cause(field, typed, message):
    form = Form({"it": typed}, {"it": typed})
    form.fields["it"] = field
    [said] = form.errors["it"]
    assert said.startswith(message)


def test_so_does_one_about_the_rows():
    rows = RuleFormSet({"form-TOTAL_FORMS": 51, "form-INITIAL_FORMS": 0})
    assert rows.non_form_errors() == ["That is too many rows: the most is 50."]


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        ("ace high flush", "ace high", "The two passwords differ."),
        ("xq7", "xq7", "the least is 8 characters"),
        ("password", "password", "anyone would guess"),
    ],
)
def test_and_one_about_a_password(director, first, second, message):
    typed = {"new_password1": first, "new_password2": second}
    assert message in words(director.post("/account/password", typed))


@pytest.mark.parametrize(
    ("page", "what"),
    [
        ("levels", "levels"),
        ("rules", "rules"),
        ("console/prizes", "prizes"),
        *((f"console/{page}", "settings") for page in ("settings", "terms", "chips", "club")),
    ],
)
def test_saving_says_so_once(director, night, page, what):
    path = f"/t/{night.code}/{page}"
    landed = director.post(path, form_fields(director.get(path).text), follow=True)
    assert f"The {what} are saved" in words(landed)
    assert "are saved" not in words(director.get(landed.request["PATH_INFO"]))


def test_a_refusal_does_not(director, night):
    path = f"/t/{night.code}/console/terms"
    refused = director.post(path, form_fields(director.get(path).text) | {"fee": "21"})
    assert "costs only $20" in words(refused)
    assert "are saved" not in words(refused) + words(director.get("/"))
