"""Recognise a date above or below the levels, since 12/25 looks just like a pair of blinds."""

import re

from poker.files.matching import any_of
from poker.files.structures.row_fields import Draft
from poker.files.structures.tokens import Role

_DATE = re.compile(r"(\d\d?)[/-](\d\d?)(?:[/-](\d\d|20\d\d))?")
_UNEVEN_BLINDS = {(1, 3), (2, 3), (2, 5), (3, 5), (5, 15), (10, 15), (10, 25), (10, 30), (25, 25)}
_OCCASION = any_of(
    r"game|night|party|poker[a-z]*|tourn[a-z]+|turnier|torne[a-z]+|league|cup|open house|christmas"
    r"|xmas|halloween|birthday|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)


def count_signs(draft: Draft) -> int:
    """Count the signs that the row is a date. One calls for a question, and two settle it."""
    fields = draft.fields
    date = _DATE.fullmatch(fields.get(Role.BLINDS, ""))
    if not date or draft.by_column or fields.keys() & {Role.NUMBER, Role.ANTE}:
        return 0
    first, second, year = (int(part or 0) for part in date.groups())
    if not (0 < min(first, second) <= 12 and max(first, second) <= 31):
        return 0
    is_usual = second in (first, 2 * first) or (first, second) in _UNEVEN_BLINDS
    is_odd = not is_usual or year > second or date[0].startswith("0")
    is_occasion = bool(_OCCASION.search(draft.text))
    if Role.LENGTH in fields and not is_occasion:
        return 0
    return is_odd + (is_occasion or (is_odd and bool(re.search("[a-z]{2}", draft.text))))
