"""Forms for signing in, choosing a password and inviting a director."""

from typing import Any

from django import forms
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User

from common.forms.base_form import Form
from common.forms.fields import LineField
from poker.files.names import one_line
from tournaments.access import directors


class SignInForm(Form):
    """It asks for a name only if there are several directors."""

    name = LineField(max_length=150, widget=forms.TextInput(attrs={"autocomplete": "username"}))
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        if directors.directors().count() < 2:
            del self.fields["name"]

    @property
    def username(self) -> str:
        typed, accounts = self.cleaned_data.get("name"), directors.directors()
        user = directors.named(typed, accounts) if typed else accounts.first()
        return user.username if user else ""


class PasswordForm(SetPasswordForm, Form):  # type: ignore[type-arg]
    error_messages = {"password_mismatch": "The two passwords differ. Type the same one twice."}

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.fields["new_password1"].help_text = "Eight characters or more."
        self.fields["new_password2"].help_text = ""


class _UsernameField(LineField):
    """Its length is checked after Django has normalised it, which can make it longer."""

    def normalised(self, text: str) -> str:
        return one_line(User.normalize_username(one_line(text)))


class InvitationForm(Form):
    name = _UsernameField(
        max_length=60, label="Their name", help_text="They sign in with it, and the log shows it."
    )
