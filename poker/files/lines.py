"""How one row of a blind structure was read. `read_structure` returns these."""

from dataclasses import dataclass, field
from typing import Literal

from poker.event.schedules import Override


@dataclass
class Line:
    """`reason` says why a row was skipped. `doubt` is a question that the host should answer."""

    row: int
    source: str
    kind: Literal["level", "break", "skipped"] = "skipped"
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    limits: tuple[int, ...] = ()
    minutes: int | None = None
    reason: str = ""
    doubt: str = ""
    override: Override = field(default_factory=Override)  # from the columns that name its game

    def ask(self, question: str) -> None:
        """Ask this question, unless the row already has one."""
        self.doubt = self.doubt or question
