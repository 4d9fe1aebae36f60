"""Tell titles, notes and totals from players."""

import re

from poker.files.matching import any_of, fold

TITLE = any_of(
    r"poker[a-z]*|tournament|turnier|tournoi|torneo|torneio|roster|sign[ -]?ups?|list[ae]?|buy-?in"
    r"|players|spieler|teilnehmer|joueurs|jugadores|jogadores|hold'?em|game night|league|exported"
    r"|generated|report|page \d|\d\d? ?[ap]m|\d\d?:\d\d|\d{4}-\d\d-\d\d|max\.? \d+|results?"
    r"|ergebnis(?:se)?|resultats?|resultados?|standings|20[2-9]\d$|^(?:table|tisch|mesa) \d+$"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?:'s)? (?:night|game|\d+)"
)
WEEKDAY = re.compile(r"(?i)(?:mon|tues|wednes|thurs|fri|satur|sun)day|tonight")
TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|summe|gesamt|notes?|source|buy-?in|prize ?pool|payouts?|count$)\b"
)
EMPTY_SEAT = re.compile(
    r"(?:(?:free|open|spare|empty|vacant|available|seat|spot|slot|place|tb[acd]|frei|li[bv]re) ?)+"
)


def is_note(cell: str, *, among_names: bool = False) -> bool:
    text = fold(cell)
    if TOTAL.match(text):
        return True
    if among_names and re.fullmatch(r"[a-z]+ [a-z]+", text) and cell.istitle():
        return False  # Poker Pete
    is_sentence = len(text.split()) > 6 or (len(text.split()) > 2 and text.endswith("!"))
    return text.endswith(":") or text.startswith("#") or is_sentence or bool(TITLE.search(text))
