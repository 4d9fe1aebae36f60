"""The forms that upload a backup, and that confirm its restore."""

from django import forms

from common.forms.base_form import Form


class BackupUploadForm(Form):
    backup = forms.FileField(
        label="A backup from elsewhere",
        help_text="It is a .zip file. If your browser unpacked it, zip that folder again.",
    )


class RestoreForm(Form):
    last_restored = forms.IntegerField(required=False, widget=forms.HiddenInput)
