"""The form for a note on the page of penalties and calls."""

from common.forms.edit_form import KeyedForm
from tables.calls import RulingForm


class NoteForm(RulingForm, KeyedForm):
    """A note on a call, with the idempotency key that a full-page form needs."""
