"""Tell titles, headings, notes and totals from players."""

import re
from collections.abc import Sequence

from poker.files.matching import any_of, fold
from poker.files.roster_lines import NameLine
from poker.files.rosters.answers import heading_answer

NOTE = "a title or note"
TITLE = any_of(
    r"poker[a-z]*|tournament|turnier|tournoi|torneo|torneio|roster|sign[ -]?ups?|list[ae]?|buy-?in"
    r"|players|spieler|teilnehmer|joueurs|jugadores|jogadores|hold'?em|game night|league|exported"
    r"|generated|report|page \d|\d\d? ?[ap]m|\d\d?:\d\d|\d{4}-\d\d-\d\d|max\.? \d+|results?"
    r"|ergebnis(?:se)?|resultats?|resultados?|standings|20[2-9]\d$|^(?:table|tisch|mesa) \d+$"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?:'s)? (?:night|game|\d+)"
)
LABEL = re.compile(r":$|^#|^(?:table|tisch|mesa) ")
WEEKDAY = re.compile(r"(?i)(?:mon|tues|wednes|thurs|fri|satur|sun)day|tonight")
TOTAL = re.compile(
    r"(?:grand |sub)?(?:totals?|summe|gesamt|notes?|source|buy-?in|prize ?pool|payouts?|count$)\b"
)
# Unlike a word of TITLE, one of these may be part of a name, so it only ever leads to a question.
OCCASION = any_of(
    r"special|christmas|xmas|new year|halloween|birthday|cup|\w+ship|finals?|nights?|games?|event"
    r"|week|season|series|open|classic|bash|party|club|cards|shoot(?:out)?|freeze-?out|bounty|turbo"
    r"|deep ?stack|annual|monthly|weekly|\w+uary|(?:sept|nov|dec)ember|october|line-?up|regulars"
    r"|attendees|everyone|^the|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day|gg|thanks|cheers"
    r"|sent from"
)
_STYLES = r"[A-Z][A-Z ]{4,}", r"[*_=-].*[*_=-]", r"[A-Z][a-z]+(?: [a-z]+)+", r"\w+['’]s .+"
_PLAYERS = re.compile(
    r"(?:table|tisch|mesa|team|group|flight) ?#?\w{1,5}|(?:players|names)(?: \(\d+\))?|to|b?cc"
)


def is_note(cell: str, *, among_names: bool = False) -> bool:
    text = fold(cell)
    if TOTAL.match(text):
        return True
    if among_names and re.fullmatch(r"[a-z]+ [a-z]+", text) and cell.istitle():
        return False  # Poker Pete
    is_sentence = len(text.split()) > 6 or (len(text.split()) > 2 and text.endswith("!"))
    return text.endswith(":") or text.startswith("#") or is_sentence or bool(TITLE.search(text))


def stands_out(text: str, others: Sequence[str], styles: Sequence[str] = _STYLES) -> bool:
    """Return whether only this line is in capitals, in bold or a phrase such as "On holiday"."""
    own = (style for style in styles if re.fullmatch(style, text))
    return any(not any(re.fullmatch(style, other) for other in others) for style in own)


def may_be_title(text: str, others: Sequence[str]) -> bool:
    """Return whether a line at the end of a list names an occasion, or is unlike the rest."""
    return bool(OCCASION.search(fold(text))) or stands_out(text, others, (*_STYLES, r".*\b\d.*"))


def heading(text: str, *, among_names: bool, is_likely: bool = False) -> NameLine | None:
    """Return the line from which those under a heading start, or None if it is not a heading.

    An unfamiliar heading among the names may mean anything, so their answer is unclear.
    """
    answer = heading_answer(text)
    if not answer and among_names and (is_likely or re.search(r":[*_]*$|^# ", text)):
        answer = "yes" if _PLAYERS.fullmatch(fold(text).strip("#: ")) else "unclear"
    doubt = f'is under "{text.strip(":*_# ")[:30]}". Are they playing?' * (answer != "yes")
    return NameLine(0, "", answer=answer, doubt=doubt) if answer else None
