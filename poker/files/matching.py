"""Prepare the text of a cell for matching, and build patterns that match whole words."""

import re
import unicodedata
from itertools import filterfalse

LONGEST = 300  # No more of a cell is searched, which keeps the work in line with the file.
_SIGNS = str.maketrans(dict.fromkeys("–—−‒‑", "-") | dict.fromkeys("’′´", "'") | {"⁄": "/"})


def fold(text: str) -> str:
    """Lower case, with plain spaces and dashes, and no accents or emphasis."""
    text = text[:LONGEST].replace("_", " ").replace("*", " ").replace("`", " ")
    if not text.isascii():
        text = re.sub(r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}(?!\d))", "'", text.translate(_SIGNS))
        text = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return " ".join(text.casefold().split())[:LONGEST]


def fold_key(text: str) -> str:
    """The same for a header, which may be written smallBlind or small_blind."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=BB)(?=A[a-z])", " ", text[:LONGEST])
    return fold(spaced)


def any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")
