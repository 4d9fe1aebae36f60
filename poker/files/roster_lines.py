"""How one row of a roster was read. `read_roster` returns these."""

from dataclasses import dataclass
from typing import Literal

Answer = Literal["", "yes", "maybe", "no", "reserve", "unclear"]


@dataclass
class NameLine:
    """`reason` says why a row has no name. `doubt` is a question that the host should answer."""

    row: int
    source: str
    name: str = ""
    email: str = ""
    reason: str = ""
    doubt: str = ""
    answer: Answer = ""  # to the invitation, if the row gives one
    absent: str = ""  # the name of somebody who is left out because they said no in a chat
    guess: str = ""  # a question for the preview to ask, unless the name is a regular's
    suspect: str = ""  # this name or one above it, if it may be a title or a heading instead
    # The last clear answer and its source, of somebody whose latest message is unclear.
    said_before: tuple[Answer, str] | None = None

    def ask(self, doubt: str) -> None:
        """Add a question, and take back any yes until the host has answered it."""
        self.doubt, self.answer = doubt, "unclear"
