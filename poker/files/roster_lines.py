"""How one row of a roster was read. `read_roster` returns these."""

from dataclasses import dataclass


@dataclass
class NameLine:
    row: int
    source: str
    name: str = ""
    email: str = ""
    reason: str = ""
    doubt: str = ""
