"""Split a cell or a sentence into tokens, each with the role that its wording shows."""

import itertools
import re
from decimal import Decimal
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from poker.amounts import parse_chips
from poker.files.matching import fold
from poker.files.structures import words
from poker.refusal import Refusal


class Role(StrEnum):
    NUMBER = auto()
    SMALL = auto()
    BIG = auto()
    BLINDS = auto()
    ANTE = auto()
    LIMITS = auto()
    LENGTH = auto()
    RUNNING = auto()
    TYPE = auto()
    FLAG = auto()
    NOTES = auto()
    TEXT = auto()  # the whole of a row that was cut into cells
    FIGURE = auto()  # a bare number, whose role depends on its column
    CLOCK = auto()  # 0:20, which is a length or a running time
    WORD = auto()


class Token(NamedTuple):
    role: Role
    text: str


BLIND_ROLES = (Role.SMALL, Role.BIG, Role.BLINDS)
TIME_ROLES = (Role.LENGTH, Role.CLOCK, Role.RUNNING)

_MAX_TOKENS = 30
_AMOUNT = r"\d{1,13}(?:[.,']\d{1,4}){0,4}(?: ?k(?![a-z])|m(?![a-z]))?"
_CLOCK = (
    r"\d{1,3}:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?| ?uhr| ?h\b)?|\d\d? ?[ap]m\b|(?:1\d|2[0-3])h\d\d"
)
_LENGTH = (
    rf"(?:(?P<hours>\d{{1,2}}(?:[.,]\d{{1,2}})?)[ -]?(?:{words.HOURS})\.?(?![a-z])"
    rf"(?:(?P<more>\d\d(?!\d)| ?\d\d?(?= ?m)) ?(?:{words.MINUTES}|m)?)?"
    rf"|(?P<minutes>\d{{1,4}}(?:[.,]\d{{1,4}})?)(?::00)?[ -]?(?:{words.MINUTES}|'(?!\d)|m(?! ?/))"
    rf"|(?P<seconds>\d{{1,5}}) ?(?:{words.SECONDS}))(?![a-z])"
)
LENGTH = re.compile(rf"(?<![\d.:]){_LENGTH}")
SPAN = re.compile(rf"({_CLOCK}) ?(?:-|to) ?({_CLOCK})")
ROUGH_LENGTH = re.compile(
    rf"(?<![\d/])\d[\d.]{{0,3}}(?:(?:[-/]| to | or )\d\d? ?(?:{words.MINUTES})"
    rf"|(?: ?[-/] ?| to | or )[2-9](?:[.,]5)? ?(?:{words.HOURS}))(?![a-z])"
)
# Blinds in pence or cents, or with a letter for a digit. They are matched so that we can ask.
_ODD = (
    r"(?:\d[\d.,]{0,9}(?:[oli][\dol.,]{0,8}k?|[pc¢]| ?(?:cents?|cts?|pence))|[li][\do]{2,8}k?)"
    r"(?![a-z\d])"
)
_BLIND = rf"(?: (?:{words.BLINDS}))?"
_IS = r" ?(?:[:=]|of|de|von)? ?"
_ANTE = rf"(?>{_AMOUNT})(?!\d| ?min|[/-]\d++(?! ?min))"  # not the 300 in "50 ante 300/600"
_ANTE_WORD = rf"(?:(?:{words.BIG})[ -]?)?(?:{words.ANTE})"
_DASHED = rf"{_AMOUNT}(?![\d:'h]|[ -]?(?:min|mn)| ?/)"
_LABEL = rf"(?:{words.LEVEL}|l|r|#)[ .:#]{{0,2}}"
_SEVERAL = r"\d\d?(?:(?:-| (?:to|and|&) |(?: - |, ?)(?=[\d, and&]{1,20}:))\d\d?){1,9}"
_PATTERNS = (
    (None, r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]20[2-9]\d|\d{1,3}(?:[.,]\d\d?)? ?%"),
    (Role.NUMBER, rf"(?:{words.LEVEL}) ?(?P<h>{_SEVERAL})(?![\d/'k-]|[.,:]\d| ?min| /)"),
    (Role.NUMBER, rf"{_LABEL}(?P<a>\d{{1,3}})(?![\d/']|[ -]?min)[.:)]?"),
    (Role.NUMBER, r"^(?P<b>\d{1,3}(?: (?:and|&) \d\d?)?)(?:[.):](?!\d)|(?:st|nd|rd|th|er|e|o)\b)"),
    (Role.RUNNING, SPAN.pattern),
    (Role.LENGTH, ROUGH_LENGTH.pattern),
    (None, rf"\d\d? ?[-/] ?\d\d? ?(?:{words.COUNTED})\b"),
    (Role.CLOCK, rf"(?:{_CLOCK})(?! ?min)"),
    (Role.BLINDS, rf"{_ODD}(?: ?/ ?|-)(?:{_ODD}|{_AMOUNT})|{_AMOUNT}(?: ?/ ?|-){_ODD}"),
    (Role.BLINDS, rf"{_AMOUNT}(?: ?[/\\] ?{_AMOUNT}(?![\d:']|[ -]?(?:min|mn))){{1,3}}"),
    (Role.BLINDS, rf"(?:{words.BLINDS})(?: are| at)?{_IS}(?P<i>{_AMOUNT} (?:and|&) {_AMOUNT})"),
    (Role.LENGTH, _LENGTH),
    (Role.BLINDS, rf"{_AMOUNT}(?:(?:-{_DASHED}){{1,2}}|(?: ?- ?{_DASHED}){{1,2}})"),
    (Role.ANTE, rf"(?:{_ANTE_WORD}|a(?=[:=]))\)?{_IS}(?P<c>{_ANTE})"),
    (Role.ANTE, rf"(?P<d>{_AMOUNT}) ?{_ANTE_WORD}\b(?!{_IS}{_ANTE}(?! ?m|'))"),
    (Role.SMALL, rf"(?<!/)(?:{words.SMALL}){_BLIND}{_IS}(?P<e>{_AMOUNT})(?!\d|/\d)"),
    (Role.BIG, rf"(?:{words.BIG}){_BLIND}{_IS}(?P<f>{_AMOUNT})(?!\d|/\d)"),
    (Role.LIMITS, rf"limits?{_IS}(?P<g>{_AMOUNT}(?: ?[/-] ?{_AMOUNT}){{1,3}})"),
    (Role.FIGURE, rf"{_AMOUNT}(?![a-z\d])"),
    (Role.WORD, r"[^\W\d]+|\d+[a-z]+|\d{14,}"),  # A run of digits is searched once, not at each.
)
_TOKEN = re.compile("|".join(f"(?P<p{i}>{text})" for i, (_, text) in enumerate(_PATTERNS)))
_DOTTED_TIME = re.compile(r"(?<=\d)\.(?=[0-5]\d(?: ?- ?\d\d?\.\d\d)? ?(?:[ap]\.?m|uhr)\b)")
_CURRENCY = re.compile(r"(?<![a-z])[rt]\$|[$€£¥]|(?<![a-z])t(?=\d)|\b(?:eur|usd|chf)\b")


@lru_cache(maxsize=1_024)  # Each step of the reader looks at the same cells.
def tidy(cell: str, *, whole: bool = True) -> str:
    """Fold the cell, remove currency signs, and replace spaces that mark thousands."""
    text = _DOTTED_TIME.sub(":", " ".join(_CURRENCY.sub("", fold(cell)).split()))
    if re.fullmatch(r"\d(?:\.\d{1,15})?e[-+]?0?\d", text):  # as a narrow column shows it
        return f"{Decimal(text).normalize():f}"
    # In free text, 50 100 is a pair of blinds and 1 500 is one amount.
    pair = re.fullmatch(r"(\d\d?) (\d{3})", text)
    is_one = whole or (pair and int(pair[2]) > 3 * int(pair[1]))
    if is_one and re.fullmatch(r"\d{1,3}(?: \d{3})+", text):
        return text.replace(" ", "'")
    # 1 100/200 is level 1, but 1 500/3 000 and 600/1 200 are blinds.
    text = re.sub(r"\b(\d{1,3}) (\d{3} ?[/-] ?\d{1,3}) (?=\d{3}\b(?! ?m))", _join_thousands, text)
    text = re.sub(r"(\d{3} ?[/-] ?\d) (?=\d{3}\b)", r"\1'", text)
    text = re.sub(r"((?:ante|bba|\():? ?\d\d?) (?=\d{3}\b(?![/-]\d))", r"\1'", text)
    return re.sub(r"(?<=\d) (?=0\d\d\b)", "'", text)


def _join_thousands(found: re.Match[str]) -> str:
    small, big = (int(side) for side in re.split("[/-]", found[2]))
    rises = int(found[1]) <= big <= 3 * int(found[1]) + 2 and (big < small or not small)
    return f"{found[1]}'{found[2]}'" if rises else found[0]


def split(text: str) -> list[Token]:
    """Return the tokens of a text that has been through `tidy`."""
    # In "3 - 100 - 200" and "100 - 200 - 20 min" only the figures can say which dash joins blinds.
    # In "3 - 100-200" the dash with no spaces does.
    if re.search(r"\d - \d(?:.*\d - |[\d.,'k]*-| - )\d", text) and "/" not in text:
        text = text.replace(" - ", " ")
    tokens: list[Token] = []
    for found in itertools.islice(_TOKEN.finditer(text), _MAX_TOKENS):
        role = _PATTERNS[int((found.lastgroup or "")[1:])][0] or Role.WORD
        value = next(filter(None, found.group(*"abcdefghi")), found[0])
        is_added = role is Role.FIGURE and text.endswith(("(", "+", "+ "), 0, found.start())
        if is_added and tokens and tokens[-1].role is Role.BLINDS:
            role = Role.ANTE
        tokens.append(Token(role, value))
    return tokens


def has_blinds(cell: str) -> bool:
    return any(token.role is Role.BLINDS for token in split(tidy(cell)))


def big_blinds(text: str) -> list[int]:
    """Return the big blind of everything that has the shape of blinds, whatever is around it."""
    found = re.findall(rf"(?<![\d:])({_AMOUNT}) ?([/x:-]) ?({_AMOUNT})(?![\d:%])", text)
    sides = ((chips(small) or 0, sign, chips(big) or 0) for small, sign, big in found)
    return [b for a, sign, b in sides if (a <= b <= 3 * a if sign == "/" else b == 2 * a)]


def chips(text: str) -> int | None:
    """Return the amount of chips, or None unless the text is one whole amount."""
    try:
        return parse_chips(text.removesuffix("chips").rstrip(" .-")) if text[:1].isdigit() else None
    except Refusal:
        return None


def amounts(text: str) -> list[int | None]:
    """Return the amounts in 100/200, 100 - 200 or 100/200 (25). In 1/2k, the k applies to both."""
    found = re.findall(_AMOUNT, text)
    values = [chips(figure) for figure in found]
    if len(found) > 1 and found[1].endswith("k") and found[0][-1].isdigit():
        scaled = chips(found[0] + "k")
        if scaled and values[1] and scaled <= values[1] and len(found[0]) <= 4:
            values[0] = scaled
    return values
