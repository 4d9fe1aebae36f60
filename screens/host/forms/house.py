"""The form for the house's settings, and the choice between one tournament and the house."""

from collections.abc import Sequence
from typing import Any

from django import forms

from common import languages
from common.dates import written_date
from common.forms.edit_form import KeyedForm
from common.forms.fields import LineField, refusal_as_error
from common.forms.long_menus import LongMenu
from tournaments import house, locality, logos
from tournaments.models import LOCALE_CHOICES, House, Logo, Tournament
from tournaments.tv_commands import SOUNDS

CLUB = ("club_name", "logo_id", "players_may_call", "tables_only_watch")
_REPLACE_WARNING = "The house has different ones. Using these for later tournaments replaces them."


class ScopeField(forms.ChoiceField):
    """Cleans to True if a change is for the house too. A missing value counts as the initial."""

    widget = forms.RadioSelect

    def __init__(self, *, for_the_house: bool, help_text: str = "") -> None:
        super().__init__(
            label="Use for",
            choices={"house": "This and later tournaments", "night": "Only this tournament"},
            initial="house" if for_the_house else "night",
            required=False,
            help_text=help_text,
        )

    def clean(self, value: Any) -> bool:
        return bool((super().clean(value) or self.initial) == "house")


class SharedForm(KeyedForm):
    """Edits a tournament's own copy of some of the house's settings."""

    uncompared = ("scope",)

    def __init__(
        self, data: Any, tournament: Tournament, shared: Sequence[str], files: Any = None
    ) -> None:
        super().__init__(data, files)
        self._shared = shared
        ours, theirs, unset = (
            house.values_of(owner, *shared) for owner in (tournament, house.current(), House())
        )
        # An old or unusual tournament must not replace the house's settings unasked.
        differs = theirs not in (ours, unset)
        self.fields["scope"] = ScopeField(
            for_the_house=not differs and not tournament.finished_at,
            help_text=_REPLACE_WARNING if differs else "",
        )

    @property
    def shared(self) -> Sequence[str]:
        """Return the names of the settings to save for the house too."""
        return self._shared if self.cleaned_data["scope"] else ()


class ClubFields(KeyedForm):
    club_name = LineField(required=False, max_length=60, label="The club's name")
    picture = forms.FileField(
        required=False,
        label="Logo",
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg,image/gif,image/webp"}),
    )
    no_logo = forms.BooleanField(required=False, label="Remove the logo")
    players_may_call = forms.BooleanField(
        required=False, label="Players may call the director from their phones"
    )
    tables_only_watch = forms.BooleanField(
        required=False,
        label="The tables’ screens only watch",
        help_text="They show the clock and can call the director, but cannot record anything.",
    )
    # The stored logo's digest. A browser forgets the chosen file when a form is shown again.
    uploaded = forms.CharField(required=False, widget=forms.HiddenInput)

    def show_club(self, owner: House | Tournament) -> None:
        self.logo = owner.logo_id
        shown = house.values_of(owner, "club_name", "players_may_call", "tables_only_watch")
        self.initial = {**self.initial, **shown}
        self.rows["The logo"] = self.logo or ""
        if self.logo:
            self.fields["picture"].label = "A new logo"
        else:
            del self.fields["no_logo"]

    def clean_picture(self) -> str | None:
        if upload := self.cleaned_data["picture"]:
            with refusal_as_error():
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data["uploaded"] = logos.store(upload)
        kept = Logo.objects.filter(pk=LineField().to_python(self.data.get("uploaded")))
        if logo := kept.values_list("pk", flat=True).first():
            self.fields["picture"].help_text = "The picture that you chose is kept until you save."
        return logo

    def clean(self) -> None:
        data = self.cleaned_data
        data["logo_id"] = data.get("picture") or (None if data.get("no_logo") else self.logo)
        if data["logo_id"] != self.logo and self.is_stale("The logo"):
            self.add_error(
                "picture",
                "The logo was changed since you opened this page. Save again to replace it.",
            )

    @property
    def club(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in CLUB}

    @property
    def command_key(self) -> str:
        return super().command_key + (self.cleaned_data["picture"] or "")


class ClubForm(SharedForm, ClubFields):
    def __init__(self, data: Any, tournament: Tournament, files: Any) -> None:
        super().__init__(data, tournament, CLUB, files)
        self.show_club(tournament)


class NightsField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Accept any code, because a night on the page may have ended since it was rendered."""
        return value.isalnum()


def _night_label(night: Tournament) -> str:
    return f"“{night.name}” ({written_date(night.day, 'weekday_short')}, {night.code})"


class HouseForm(ClubFields):
    time_zone = forms.ChoiceField(choices=locality.time_zones, widget=LongMenu)
    currency = forms.ChoiceField(choices=locality.currencies, widget=LongMenu)
    language = forms.ChoiceField(
        label="The guests’ language",
        choices=languages.CHOICES,
        required=False,
        help_text="For the TV, the tables’ screens, players’ phones, invitations and results. "
        "Your own pages stay in English.",
    )
    locale = forms.ChoiceField(
        label="Figures are written like",
        choices={"": "Whatever is usual in that language"} | LOCALE_CHOICES,
        required=False,
    )
    keeps_cash_box = forms.BooleanField(
        required=False, label="Keep a cash box, to track who has paid"
    )
    theme = forms.ChoiceField(label="Theme", choices=Tournament.Theme.choices)
    sounds = forms.MultipleChoiceField(
        required=False, choices=SOUNDS, widget=forms.CheckboxSelectMultiple
    )
    nights = NightsField(required=False, widget=forms.CheckboxSelectMultiple)

    uncompared = ("nights",)
    _PLAIN = ("time_zone", "currency", "keeps_cash_box", "theme")

    def __init__(self, data: Any, files: Any, stored: House, nights: Sequence[Tournament]) -> None:
        """`nights` are the tournaments that the changes can also be applied to."""
        super().__init__(data, files)
        self._muted = stored.muted
        self.fields["nights"].choices = [(t.code, _night_label(t)) for t in nights]  # type: ignore[attr-defined]
        self.initial = house.values_of(stored, *self._PLAIN) | {
            "language": stored.language,
            "locale": stored.locale if stored.locale_is_chosen else "",
            "sounds": [sound for sound in SOUNDS if sound not in stored.muted],
            "nights": [night.code for night in nights],
        }
        self.show_club(stored)

    @property
    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        muted = [
            name for name in dict.fromkeys([*self._muted, *SOUNDS]) if name not in data["sounds"]
        ]
        return {name: data[name] for name in self._PLAIN} | self.club | {"muted": muted}

    @property
    def language_changes(self) -> dict[str, Any]:
        """Return the language and the way of writing figures, each only if it has changed."""
        language, locale = self.cleaned_data["language"], self.cleaned_data["locale"]
        changes = {"language": language} if language not in ("", self.initial["language"]) else {}
        if locale != self.initial["locale"]:
            changes |= {"locale_is_chosen": bool(locale)} | ({"locale": locale} if locale else {})
        return changes
