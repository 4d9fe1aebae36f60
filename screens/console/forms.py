"""The form for a note on the page of penalties and calls."""

from common.fields import KeyedForm
from tables.calls import RulingForm


class NoteForm(RulingForm, KeyedForm):
    """The same from the page of penalties and calls."""
