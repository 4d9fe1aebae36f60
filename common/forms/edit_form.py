"""Forms that remember what their page showed, so that two people's edits do not undo each other.

Saving compares three versions of each value: as the page showed it, as it was sent, and as it is
stored now. A value that the sender left alone keeps its stored version. If both people changed a
value, the form shows an error, and the sender can save again to overwrite it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.core import signing
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html

from common.forms.base_form import Form
from common.tokens import new_secret
from poker import figures
from poker.words import listed

_SALT = "shown"
_CHANGED = (
    "{name} was changed to “{value}” since you opened this page. "
    "Save again to replace that with yours."
)
_CLEARED = "{name} was cleared since you opened this page. Save again to replace that with yours."
_REMOVED = "{name} was removed since you opened this page. Save again to keep yours."
_BASIS_CHANGED = (
    "{name} changed since you opened this page, to {value}. Check this page, and save again."
)
_PARTNER_CHANGED = "This was changed since you opened this page. Check it, and save again."


class EditForm(Form):
    """Give it the stored values as `initial`, bound or not, and put `{{ form.shown }}` on the page.

    A post without that hidden field is saved just as it was sent.
    """

    # Groups of fields that only make sense together, such as an amount and its currency.
    together: Sequence[Sequence[str]] = ()
    # Fields that say how to save, and are not stored themselves.
    uncompared: Sequence[str] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sent = self.data  # as it was posted; other people's changes are merged into `data`
        # Values that the page relies on but does not edit, by name. A change to one is an error.
        self.basis: dict[str, str] = {}
        # The stored rows of a formset on the same page, as text, by name. See `merge_rows`.
        self.rows: dict[str, str] = {}
        self.kept: list[str] = []  # the names of what somebody else changed, and this save keeps
        # The formset's rows as the page showed them, or None if the post does not include them.
        self.shown_rows: dict[str, str] | None = None

    @property
    def shown(self) -> str:
        self.errors  # noqa: B018 (this runs full_clean, which sets shown_rows)
        rows = self.rows if self.shown_rows is None else self.shown_rows
        mark = figures.marks().decimal
        page = {"fields": self._stored(), "basis": self.basis, "rows": rows, "mark": mark}
        value = signing.Signer(salt=_SALT).sign_object(page, compress=True)
        return format_html('<input type="hidden" name="shown" value="{}">', value)

    def saved(self, message: str) -> str:
        """The message for a successful save, which also tells of changes made by others."""
        if not self.kept:
            return message
        return f"{message}. A change made elsewhere is kept too: {listed(self.kept)}"

    def full_clean(self) -> None:
        questions = list(self._questions()) if self.is_bound and self.sent.get("shown") else []
        super().full_clean()
        for name, question in questions:
            self.add_error(name, question)

    def merge_rows(self, sent: Mapping[str, str], prefix: str = "") -> set[str]:
        """Return the names of the rows that keep their stored values. Check `errors` afterwards.

        On a page with several formsets, the names of each one's rows start with its `prefix`.
        """
        shown, untouched = self.shown_rows, set()
        if shown is None:
            return set()
        for name in {**shown, **self.rows, **sent}:
            was, now = shown.get(name), self.rows.get(name)
            if now in (was, sent.get(name)) or not name.startswith(prefix):
                continue
            if sent.get(name) == was:
                untouched.add(name)
                self.kept.append(name)
            elif now is None:
                self.add_error(None, _REMOVED.format(name=name))
                del shown[name]
            else:
                self.add_error(None, _question(name, now))
                shown[name] = now
        return untouched

    def is_stale(self, row: str) -> bool:
        """Whether the row has changed since the page was drawn. A second save goes through."""
        shown, now = self.shown_rows, self.rows.get(row, "")
        if shown is None or shown.get(row, "") == now:
            return False
        shown[row] = now
        return True

    def _questions(self) -> Iterator[tuple[str | None, str]]:
        """Yield the field and message of each conflict, and merge other changes into `data`."""
        try:
            page = signing.Signer(salt=_SALT).unsign_object(self.sent["shown"])
        except signing.BadSignature:
            yield None, "This page is out of date. Check what it says, and save again."
            return
        self.shown_rows = page["rows"]
        if page.get("mark") not in (None, figures.marks().decimal):  # So 1,125 would be misread.
            now = figures.decimal(1234.5, 2)
            yield None, _BASIS_CHANGED.format(name="The way of writing figures", value=now)
        for name, now in self.basis.items():
            if page["basis"].get(name, now) != now:
                yield None, _BASIS_CHANGED.format(name=name, value=now)

        stored = self._stored()
        sent = {name: _text(self.fields[name], self[name].data) for name in stored}
        shown = sent | page["fields"]
        mine = {name for name in stored if sent[name] != shown[name]}
        theirs = {name for name in stored if stored[name] not in (shown[name], sent[name])}
        data = MultiValueDict[str, Any]()
        data.update(self.sent)
        for name in stored:
            field = self[name]
            if field.field.disabled:
                if name in mine and field.html_name in self.sent and sent[name] != stored[name]:
                    yield name, "This can no longer be changed. Save again to save the rest."
            elif name in theirs and name in mine:
                yield name, _question("This", _in_words(field, stored[name]))
            elif name in theirs:
                data.setlist(field.html_name, _posted(stored[name]))
                self.kept.append(str(field.label))
                if any(name in group and mine & set(group) for group in self.together):
                    yield name, _PARTNER_CHANGED
        self.data = data

    def _stored(self) -> dict[str, Any]:
        return {
            field.name: _text(field.field, field.field.prepare_value(field.initial))
            for field in self.visible_fields()
            if not isinstance(field.field, forms.FileField) and field.name not in self.uncompared
        }


class KeyedForm(EditForm):
    """A full-page form with an idempotency key, so that a double tap runs its command once."""

    key = forms.CharField(widget=forms.HiddenInput, initial=new_secret, max_length=100)

    @property
    def command_key(self) -> str:
        # Going back, changing something and saving again is a new command.
        return repr(sorted(item for item in self.sent.items() if item[0] != "csrfmiddlewaretoken"))


def _text(field: forms.Field, value: Any) -> bool | str | list[str]:
    """Normalise a value, so that a stored value equals what a browser sends back for it."""
    if isinstance(field, forms.BooleanField):
        return bool(field.to_python(value))
    if isinstance(value, list | tuple):
        return sorted(map(str, value))
    return "" if value is None else "\n".join(str(value).strip().splitlines())


def _posted(value: bool | str | list[str]) -> list[str]:
    if isinstance(value, bool):
        return ["on" if value else ""]
    return value if isinstance(value, list) else [value]


def _in_words(field: forms.BoundField, value: Any) -> str:
    titles = {str(key): str(title) for key, title in getattr(field.field, "choices", ())}
    return ", ".join(titles.get(each, each) for each in _posted(value)).replace("\n", ", ")


def _question(name: str, value: str) -> str:
    return (_CHANGED if value else _CLEARED).format(name=name, value=value)
