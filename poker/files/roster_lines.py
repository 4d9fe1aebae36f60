"""How one row of a roster was read. `read_roster` returns these."""

from dataclasses import dataclass


@dataclass
class NameLine:
    """`reason` says why a row has no name. `doubt` is a question that the host should answer."""

    row: int
    source: str
    name: str = ""
    email: str = ""
    reason: str = ""
    doubt: str = ""
