"""Clean up and compare players' names, as they are typed or pasted."""

import itertools
import re
import unicodedata
from collections.abc import Container
from typing import Literal

from poker.figures import figure
from poker.refusal import Refusal

MAX_NAME_LENGTH = 60
MAX_NAMES = 2_000
_LIST_MARK = re.compile(
    r"(?:#?\d{1,4} ?(?:\.-|[.):]|[-–—](?= |$))(?!\d)|\(\d{1,4}\)|#\d{1,4} |\d{1,2}\ufe0f?\u20e3"
    r"|[-*+–—>](?: |$)|-(?=[^\W\d])|[•·◦▪●‣☐☑]) ?(?:\[[ xX]?\] ?)?"
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # and lone surrogates
# Zero-width joiners stay, since Persian and Indian names are spelled with them.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Normalising a run of accents takes quadratic time, so text is normalised in short pieces.
_PIECE = re.compile(r"\S{1,128}")
# Only accents of the Latin, Greek and Cyrillic scripts. In other scripts the marks spell vowels.
_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
)


def visible(text: str) -> str:
    """Remove the zero-width characters that chats and web pages leave in copied text."""
    return _INVISIBLE.sub("", text)


def one_line(text: str) -> str:
    """Return the text with single spaces, and no control or invisible characters."""
    plain = _CONTROL.sub(" ", visible(text))
    return " ".join(_normalised("NFC", plain).split())


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    if text.isascii():
        return text
    return _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def unmarked(text: str) -> str:
    """Return the text on one line, without its list number or bullet."""
    line = one_line(text)
    mark = _LIST_MARK.match(line)
    return line[mark.end() :] if mark else line


def clean_name(text: str) -> str:
    name = one_line(text)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f'"{name[:20]}…" is too long for a name: the most is {MAX_NAME_LENGTH}.')
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def name_key(name: str) -> str:
    """Return a key that is equal for spellings that differ only in case."""
    return name.casefold()


def unaccented(name: str) -> str:
    """Return a key that ignores case and accents, so that Zoë equals ZOE."""
    return _ACCENT.sub("", name_key(_normalised("NFKD", name))).translate(_PLAIN_LETTERS)


def letters(name: str) -> str:
    """Return a key that also ignores spaces and punctuation, so that Mary-Ann equals MaryAnn."""
    plain = unaccented(name)
    return (
        "".join(c for c in plain if unicodedata.category(c)[0] in "LMN" and c != "\ufe0f") or plain
    )


def namesake(name: str, taken: Container[str]) -> str:
    """Return the first of Dave, Dave (2), Dave (3) and so on whose key is not taken."""
    marked = (f"{name[: MAX_NAME_LENGTH - 7]} ({number})" for number in itertools.count(2))
    return next(n for n in itertools.chain([name], marked) if name_key(n) not in taken)


def is_numbered(name: str) -> bool:
    return bool(re.search(r" \(\d+\)$", name))


def parse_names(text: str) -> list[str]:
    """Read one name from each line, without numbers or bullets. A single line may use commas."""
    lines = text.strip().splitlines()
    if len(lines) == 1:
        lines = re.split(r"[,;]", lines[0])
    if len(lines) > 2 * MAX_NAMES:
        raise Refusal(f"A list holds at most {figure(MAX_NAMES)} names.")
    names: dict[str, str] = {}
    for line in lines:
        if name := clean_name(unmarked(line)):
            name = namesake(name, names)
            names[name_key(name)] = name
    return list(names.values())
