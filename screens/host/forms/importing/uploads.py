"""The form that takes pasted text or a file, and the menu for choosing the file's encoding."""

import base64
from collections.abc import Callable
from typing import TypeVar

from django import forms

from common.forms.base_form import Form
from poker.files.decoding import ENCODINGS, EncodingRefusal
from poker.files.rows import MAX_BYTES
from poker.files.sheets import guessed_encoding

Result = TypeVar("Result")

# A larger file has to be chosen again. In base64 it could pass DATA_UPLOAD_MAX_MEMORY_SIZE.
MAX_KEPT_BYTES = 2**20


def encoding_field() -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices={"": "Automatic"} | ENCODINGS)


class EncodingForm(Form):
    """Reads a file again in another encoding. The page sends the file back in a hidden field."""

    encoding = encoding_field()
    kept_file = forms.CharField(required=False, widget=forms.HiddenInput)
    upload = forms.FileField(required=False, label="Choose the file again")

    @property
    def encoding_label(self) -> str:
        return ENCODINGS.get(self.initial["encoding"], "")

    def clean_kept_file(self) -> bytes:
        try:
            return base64.b64decode(self.cleaned_data["kept_file"], validate=True)
        except ValueError:
            raise forms.ValidationError("The file did not arrive whole. Choose it again.") from None


class UploadForm(EncodingForm):
    """Takes a file, or else pasted text. It also receives what an `EncodingForm` sends."""

    pasted = forms.CharField(
        required=False,
        strip=False,
        label="Paste it",
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false", "wrap": "off"}),
    )
    upload = forms.FileField(required=False, label="Or choose a file")

    encoding_menu: EncodingForm | None = None

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and not (data["upload"] or data["kept_file"] or data["pasted"].strip()):
            raise forms.ValidationError("Paste something, or choose a file.")

    def read(self, reader: Callable[[bytes, str | None], Result]) -> Result:
        """Return what `reader` makes of it. Set `encoding_menu` if the encoding may be wrong."""
        data = self.cleaned_data
        content = data["upload"].read(MAX_BYTES + 1) if data["upload"] else data["kept_file"]
        if not content:
            return reader(data["pasted"].encode(errors="replace"), "utf_8")
        encoding = data["encoding"] or guessed_encoding(content)
        if encoding:
            self._offer_encodings(content, encoding)
        try:
            return reader(content, encoding)
        except EncodingRefusal:
            self._offer_encodings(content, None)
            raise

    def _offer_encodings(self, content: bytes, used: str | None) -> None:
        kept = base64.b64encode(content).decode() if len(content) <= MAX_KEPT_BYTES else ""
        self.encoding_menu = EncodingForm(
            initial={"encoding": used, "kept_file": kept}, auto_id="again_%s"
        )
