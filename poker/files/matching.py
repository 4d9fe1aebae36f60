"""Prepare the text of a cell for matching, and build patterns that match whole words."""

import re
import unicodedata
from itertools import filterfalse

# Only the start of a long cell is searched, so that the work stays proportional to the file.
MAX_CELL_LENGTH = 300
_SIGNS = str.maketrans(dict.fromkeys("–—−‒‑", "-") | dict.fromkeys("’′´", "'") | {"⁄": "/"})


def fold(text: str) -> str:
    """Return the text in lower case, with plain spaces and dashes, and no accents or Markdown."""
    text = text[:MAX_CELL_LENGTH].replace("_", " ").replace("*", " ").replace("`", " ")
    if not text.isascii():
        text = re.sub(r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}(?!\d))", "'", text.translate(_SIGNS))
        text = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return " ".join(text.casefold().split())[:MAX_CELL_LENGTH]


def fold_key(text: str) -> str:
    """Fold a column's title, which may be written as smallBlind or small_blind."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=BB)(?=A[a-z])", " ", text[:MAX_CELL_LENGTH])
    return fold(spaced)


def any_of(words: str) -> re.Pattern[str]:
    """Compile a pattern that matches any of these alternatives as a whole word."""
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")
