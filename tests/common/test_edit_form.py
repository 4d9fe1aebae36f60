"""Two people save the same form, each from a page that was opened before the other's save."""

import pytest
from django import forms

from common.forms.edit_form import EditForm
from poker import figures
from tests.pages import form_fields


class Form(EditForm):
    name = forms.CharField()
    price = forms.IntegerField(required=False)
    currency = forms.ChoiceField(choices={"USD": "Dollars", "EUR": "Euros"})
    notes = forms.CharField(required=False, widget=forms.Textarea)
    is_open = forms.BooleanField(required=False)

    together = [("price", "currency")]


STORED = {"name": "Friday", "price": 20, "currency": "USD", "notes": "a\nb", "is_open": True}


def page(form):
    return form_fields(form.shown + form.as_p()) | {"notes": "a\r\nb"}


def save(typed, elsewhere):
    return Form(page(Form(initial=STORED)) | typed, initial=STORED | elsewhere)


@pytest.mark.parametrize("elsewhere", [{"price": 30}, {"price": None}, {"is_open": False}])
def test_what_was_left_alone_keeps_the_other_persons_change(elsewhere):
    form = save({"name": "Saturday"}, elsewhere | {"notes": "c"})
    assert form.is_valid()
    assert form.cleaned_data == STORED | elsewhere | {"name": "Saturday", "notes": "c"}
    assert "A change made elsewhere is kept too" in form.saved("Saved")


def test_the_same_change_by_both_is_no_conflict():
    form = save({"price": "30"}, {"price": 30})
    assert (form.is_valid(), form.saved("Saved")) == (True, "Saved")


def test_different_changes_to_one_field_are_questioned_once_and_the_typing_is_kept():
    elsewhere = {"price": 30, "name": "Sunday"}
    form = save({"price": "25"}, elsewhere)
    assert "changed to “30” since you opened this page" in form.errors["price"][0]
    again = Form(page(form), initial=STORED | elsewhere)
    assert again.is_valid()
    assert (again.cleaned_data["price"], again.cleaned_data["name"]) == (25, "Sunday")


def test_a_price_typed_while_the_currency_changed_is_questioned():
    form = save({"price": "25"}, {"currency": "EUR"})
    assert list(form.errors) == ["currency"]
    assert (page(form)["price"], page(form)["currency"]) == ("25", "EUR")


def test_a_post_that_does_not_say_what_was_shown_is_saved_as_sent():
    form = save({"shown": ""}, {"price": 30})
    assert (form.is_valid(), form.cleaned_data["price"]) == (True, 20)


def test_a_damaged_record_of_the_page_is_questioned():
    assert "out of date" in save({"shown": "nonsense"}, {}).non_field_errors()[0]


def test_a_change_to_what_the_page_relies_on_is_questioned():
    opened = Form(initial=STORED)
    opened.basis = {"The pool": "$80"}
    form = Form(page(opened), initial=STORED)
    form.basis = {"The pool": "$100"}
    assert "The pool changed since you opened this page, to $100" in form.non_field_errors()[0]


def test_a_page_that_was_written_with_another_decimal_mark_is_questioned_once():
    with figures.written_as(figures.Style("de")):
        opened = page(Form(initial=STORED))
    form = Form(opened, initial=STORED)
    assert "figures changed since you opened this page, to 1,234.50" in form.non_field_errors()[0]
    assert Form(page(form), initial=STORED).is_valid()
