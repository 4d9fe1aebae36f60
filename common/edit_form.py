"""Forms that remember what their page showed, so that two people's edits do not undo each other.

Saving compares three versions of each thing: as the page showed it, as it was sent, and as it is
stored now. What the sender left alone keeps its stored value. What both changed is questioned.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.core import signing
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html

from common.base_form import Form
from poker.words import listed

_SALT = "shown"
_SINCE = "since you opened this page"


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
        self.sent = self.data  # `data` takes in other people's changes
        # By name, what the page relies on but does not edit. Any change to it is questioned.
        self.basis: dict[str, str] = {}
        # By name, the stored rows of a formset on the same page, as text. See `merge_rows`.
        self.rows: dict[str, str] = {}
        self.kept: list[str] = []  # the names of what somebody else changed, and this save keeps
        # The same rows as the page showed them, if the post says.
        self.shown_rows: dict[str, str] | None = None

    @property
    def shown(self) -> str:
        self.errors  # noqa: B018 (cleaning reads the earlier page's rows)
        rows = self.rows if self.shown_rows is None else self.shown_rows
        page = {"fields": self._stored(), "basis": self.basis, "rows": rows}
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
        """The names of the rows to leave as they are stored. Check `errors` afterwards.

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
                self.add_error(None, f"{name} was removed {_SINCE}. Save again to keep yours.")
                del shown[name]
            else:
                self.add_error(None, _question(name, now))
                shown[name] = now
        return untouched

    def is_stale(self, row: str) -> bool:
        """Whether that row has changed since the page was drawn. A second save is not told so."""
        shown, now = self.shown_rows, self.rows.get(row, "")
        if shown is None or shown.get(row, "") == now:
            return False
        shown[row] = now
        return True

    def _questions(self) -> Iterator[tuple[str | None, str]]:
        """Also puts the stored value into `data` for each field that the sender left alone."""
        try:
            page = signing.Signer(salt=_SALT).unsign_object(self.sent["shown"])
        except signing.BadSignature:
            yield None, "This page is out of date. Check what it says, and save again."
            return
        self.shown_rows = page["rows"]
        for name, now in self.basis.items():
            if page["basis"].get(name, now) != now:
                yield None, f"{name} changed {_SINCE}, to {now}. Check this page, and save again."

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
                    yield name, f"This was changed {_SINCE}. Check it, and save again."
        self.data = data

    def _stored(self) -> dict[str, Any]:
        return {
            field.name: _text(field.field, field.field.prepare_value(field.initial))
            for field in self.visible_fields()
            if not isinstance(field.field, forms.FileField) and field.name not in self.uncompared
        }


def _text(field: forms.Field, value: Any) -> bool | str | list[str]:
    """The same for a stored value and for what a browser sends back for it."""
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


def _question(name: str, now: str) -> str:
    change = f"changed to “{now}”" if now else "cleared"
    return f"{name} was {change} {_SINCE}. Save again to replace that with yours."
