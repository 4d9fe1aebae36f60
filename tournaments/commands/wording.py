"""The names and figures that a command's sentence in the log can use."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from common import money
from common.phrases import listed
from poker.figures import filled
from poker.words import capitalised
from tournaments.commands.details import Subjects
from tournaments.models import Command
from tournaments.words import prize_words
from tournaments.words.seat_words import chair_label, table_label

MOST_NAMED = 3  # A sentence counts the players when there are more than this.

# The placeholders that every sentence can use, and the key of the details that each is read from.
PLACEHOLDERS = {"name": "entry", "other_name": "other", "table": "table", "Table": "table"}


@dataclass(frozen=True)
class Wording:
    """Names are looked up when a row is read, because the journal holds none."""

    command: Command
    name_of_entry: Callable[[int], str]
    name_of_table: Callable[[int], str]
    guest: Callable[[int], str]  # gives a guest's name

    def name(self, entry: int | None) -> str:
        return self.name_of_entry(entry) if entry else ""

    def names(self, entries: Iterable[int]) -> str:
        """Such as "Ann, Bo and Cy"."""
        return listed([self.name(entry) for entry in entries])

    def guests(self, guests: Iterable[int]) -> str:
        return listed(map(self.guest, guests))

    def table(self, number: int | None = None) -> str:
        """Such as "table 2" or "Kitchen". By default it is the table that sent the command."""
        number = number or self.command.table or 0
        return table_label(number, self.name_of_table(number))

    def chair(self, chair: Sequence[int]) -> str:
        """Such as "table 2, seat 5"."""
        return chair_label(self.table(chair[0]), chair[1])

    def money(self, amount: int) -> str:
        return money.written(amount, self.command.tournament)

    def prize(self, amount: int, words: str) -> str:
        return prize_words.with_money(self.command.tournament, amount, words)

    def fill(self, sentence: str) -> str:
        """Fill a sentence's placeholders from the command's details."""
        details = self.command.details_as(Subjects)
        words = {
            "name": self.name(details.get("entry")),
            "other_name": self.name(details.get("other")),
        }
        if "{table}" in sentence.lower():  # Otherwise the tables need not be loaded.
            table = self.table(details.get("table"))
            words |= {"table": table, "Table": capitalised(table)}
        return filled(sentence, **{**details, **words})
