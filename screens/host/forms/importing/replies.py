"""The rows of the preview of pasted replies."""

from collections.abc import Sequence

from django import forms
from django.core.exceptions import ValidationError

from common.forms.fields import refusal_as_error
from players.guests.pasted_replies import PastedReply
from players.models import Guest
from poker.files.names import clean_name, one_line
from poker.files.roster_lines import NameLine
from screens.host.forms.importing.imports import MOST_ROWS, TELEPHONE, PreviewRow, PreviewRows


class ReplyForm(PreviewRow):
    reply = forms.ChoiceField(
        required=False, choices={"": "No change"} | {reply: reply.label for reply in Guest.ANSWERS}
    )

    def clean(self) -> None:
        with refusal_as_error():
            name = self.cleaned_data["name"] = clean_name(self.cleaned_data.get("name", ""))
        if self.cleaned_data.get("reply") and not self._is_usable(self.chosen_name):
            what = "This is a telephone number." if name else "This has no name."
            raise ValidationError(f"{what} Type a name, or choose No change.")

    @property
    def needs_a_look(self) -> bool:
        is_changed = self["reply"].value() or self.notes.get("proposed")
        return bool(is_changed or self.notes.get("doubt") or self.errors)

    @property
    def pasted(self) -> PastedReply | None:
        """Return None for a row that is left out, unless the host's choice must be remembered."""
        name, reply, notes = self.chosen_name, self.cleaned_data["reply"], self.notes
        is_as_shown = name == notes.get("name")
        is_remembered = notes.get("proposed") or notes.get("is_known") or not is_as_shown
        if not (reply or (is_remembered and self._is_usable(name))):
            return None
        answer, key = (one_line(notes.get(note, "")) for note in ("answer", "key"))
        shown = notes.get("shown") if is_as_shown else None
        return PastedReply(name, reply, answer[:8], key[:180], shown, self.email)

    @staticmethod
    def _is_usable(name: str) -> bool:
        return bool(name) and not TELEPHONE.fullmatch(name)


class ReplyRows(PreviewRows):
    moved_up: Sequence[str] = ()  # the reserves who would move up
    left_out: Sequence[NameLine] = ()

    @property
    def to_look_at(self) -> list[ReplyForm]:
        return [row for row in self if row.needs_a_look]

    @property
    def unchanged(self) -> list[ReplyForm]:
        return [row for row in self if not row.needs_a_look]


ReplyFormSet = forms.formset_factory(
    ReplyForm, ReplyRows, extra=0, max_num=MOST_ROWS, absolute_max=MOST_ROWS
)
