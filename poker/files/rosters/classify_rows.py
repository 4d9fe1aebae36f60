"""Tell titles and notes from players, and make a `NameLine` for each player."""

import re
from collections.abc import Callable
from dataclasses import replace

from poker.files.matching import MAX_CELL_LENGTH, any_of, fold
from poker.files.names import MAX_NAMES
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_text
from poker.files.rows import Row

Question = Callable[[str], str]

TITLE = any_of(
    r"poker[a-z]*|tournament|turnier|tournoi|torneo|torneio|roster|sign[ -]?ups?|list[ae]?|buy-?in"
    r"|players|spieler|teilnehmer|joueurs|jugadores|jogadores|hold'?em|game night|league|exported"
    r"|generated|report|page \d|\d\d? ?[ap]m|\d\d?:\d\d|\d{4}-\d\d-\d\d"
    r"|20[2-9]\d$|^(?:table|tisch|mesa) \d+$|(?:mon|tues|wednes|thurs|fri|satur"
    r"|sun)day (?:night|game)"
)
TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|summe|gesamt|notes?|source|buy-?in|prize ?pool|payouts?|count$)\b"
)
RESERVES = any_of(
    r"wait(?:ing)? ?-?list|reserves?|alternates|maybes?|out|warteliste|attente|espera"
    r"|^no(?=:)|not (?:coming|going|playing)|can'?t (?:go|come|make it)|declined|invited"
)


def is_note(cell: str, *, among_names: bool = False) -> bool:
    text = fold(cell)
    if among_names and re.fullmatch(r"[a-z]+ [a-z]+", text) and cell.istitle():
        return False  # Poker Pete
    is_sentence = len(text.split()) > 6 or (len(text.split()) > 2 and text.endswith("!"))
    return text.endswith(":") or text.startswith("#") or is_sentence or bool(TITLE.search(text))


def is_note_or_total(cell: str, *, among_names: bool) -> bool:
    return is_note(cell, among_names=among_names) or bool(TOTAL.match(fold(cell)))


def has_too_many_names(lines: list[NameLine], rows: list[Row]) -> bool:
    """Return whether there are too many names, so that reading can stop early.

    The cheap test comes first, because this is called for every row.
    """
    return len(lines) > len(rows) + MAX_NAMES and sum(bool(n.name) for n in lines) > MAX_NAMES


def heading_question(heading: str) -> Question | None:
    """Ask about the players under a heading such as "Waiting list", if there is one."""
    if not heading:
        return None
    return lambda name: f'{name} is under "{heading[:30]}". Are they playing?'


def answer_question(answer: str) -> Question:
    """Ask about a player whose answer to the invitation is not a yes."""
    if not answer:
        return lambda name: f"{name} has not answered. Are they playing?"
    return lambda name: f'{name} answered "{answer[:30]}". Are they playing?'


def lines_for(line: NameLine, text: str, question: Question | None = None) -> list[NameLine]:
    """Return a line for each player in the text.

    `question` is asked about each of them. It takes the player's name and returns a sentence.
    """
    lines: list[NameLine] = []
    for name, own_email, doubt in name_text.read_names(text[:MAX_CELL_LENGTH]):
        email = "" if lines else line.email or own_email
        each = replace(line, name=name, email=email, doubt=doubt)
        if not name:
            each.reason = "no name"
            each.doubt = email and f"There is no name beside {email}. Who is it?"
        elif question:
            each.doubt = question(name)
        lines.append(each)
    return lines
