"""The lines of a roster as it is read, and how titles and notes are told from players."""

import re
from dataclasses import replace

from poker.files.matching import LONGEST, any_of, fold
from poker.files.names import MAX_NAMES
from poker.files.roster_lines import NameLine
from poker.files.rosters import name_text
from poker.files.rows import Row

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


def is_aside(cell: str, *, among_names: bool) -> bool:
    return is_note(cell, among_names=among_names) or bool(TOTAL.match(fold(cell)))


def is_overfull(lines: list[NameLine], rows: list[Row]) -> bool:
    """Whether it will be refused, so that reading can stop. The names are counted only at need."""
    return len(lines) > len(rows) + MAX_NAMES and sum(bool(n.name) for n in lines) > MAX_NAMES


def under(heading: str) -> str:
    return heading and f'is under "{heading[:30]}"'


def lines_for(line: NameLine, text: str, query: str = "") -> list[NameLine]:
    """A line for each player in the text. `query` says why they may not be playing."""
    lines: list[NameLine] = []
    for name, own_email, doubt in name_text.read_entries(text[:LONGEST]):
        email = "" if lines else line.email or own_email
        each = replace(line, name=name, email=email, doubt=doubt)
        if not name:
            each.reason = "no name"
            each.doubt = email and f"There is no name beside {email}. Who is it?"
        elif query:
            each.doubt = f"{name} {query}. Are they playing?"
        lines.append(each)
    return lines
