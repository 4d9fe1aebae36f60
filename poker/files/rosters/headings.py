"""Find the headings that divide a roster into groups, such as those who cannot come."""

import re
from itertools import pairwise

from poker.files.matching import fold
from poker.files.roster_lines import Answer
from poker.files.rosters.answers import heading_answer
from poker.files.rows import Row

_PLAYERS = re.compile(
    r"(?:table|tisch|mesa|team|group|flight) ?#?\w{1,5}|(?:players|names)(?: \(\d+\))?|to|b?cc"
)


def answer_under(text: str, *, among_names: bool, stands_out: bool = False) -> Answer:
    """Return the answer of those below a heading, or "" if the text is not a heading.

    An unfamiliar heading among the names may mean anything, so their answer is unclear.
    """
    if answer := heading_answer(text):
        return answer
    if not (among_names and (stands_out or text.rstrip("*_").endswith(":") or text[:2] == "# ")):
        return ""
    return "yes" if _PLAYERS.fullmatch(fold(text).strip("#: ")) else "unclear"


def openers(rows: list[Row], texts: list[str]) -> set[int]:
    """Return the index of each row that may head a group: beside a gap, or above a number 1.

    Two full names in a row are taken to be players.
    """
    gaps = [below.number - above.number > 1 for above, below in pairwise(rows)]
    gaps = [False] * len(gaps) if all(gaps) else gaps
    return {
        i
        for i, pair in enumerate(pairwise(texts))
        if re.match(r"1[.)]", pair[1])
        or (gaps[max(i - 1, 0)] and not all(map(_is_full_name, pair)))
    }


def is_styled(text: str, below: str) -> bool:
    """Return whether a line starts a list, or is in capitals, bold or a phrase unlike the next."""
    return bool(re.match(r"1[.)]|[-*•] ", below)) or any(
        re.fullmatch(style, text) and not re.fullmatch(style, below)
        for style in (r"[A-Z][A-Z ]{4,}", r"[*_=-].*[*_=-]", r"[A-Z][a-z]+(?: [a-z]+)+")
    )


def _is_full_name(name: str) -> bool:
    words = name.split()
    return len(words) > 1 and all(w[0].isalpha() and not w[0].islower() for w in (name, words[-1]))
