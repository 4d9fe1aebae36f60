"""Figures as people type them: 20, 20,50, 1.500, 1 500, 10k."""

import re
import unicodedata
from decimal import Decimal

from poker.refusal import Refusal

_FIGURE = re.compile(r"(?P<digits>[0-9.,' ]*[0-9][0-9.,' ]*?) ?(?P<suffix>[km])?", re.IGNORECASE)
# In threes, or in twos and a last three as in India.
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d\d\1)+)\d{3}")
_MULTIPLES = {"": 1, "k": 1_000, "m": 1_000_000}
_LONGEST = 30


def parse_amount(text: str, *, decimal_mark: str | None = None) -> Decimal:
    """Only a lone mark before three digits is in doubt, and there `decimal_mark` decides.

    With no decimal mark, as for chips, that is a thousands mark. With one, the other mark is, and
    the decimal mark itself gives three decimal places, for the caller to accept or query.
    """
    require_short(text)
    typed = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if re.match(r"[-−–(] ?\d", typed):
        raise Refusal("That cannot be negative.")
    found = _FIGURE.fullmatch(typed) if len(typed) <= _LONGEST else None
    unreadable = _not_a_figure(typed)
    if found is None:
        raise unreadable
    digits, suffix = found["digits"].strip(), (found["suffix"] or "").lower()
    marks = re.findall(r"\D", digits)
    # 1.250k is a figure with decimals, since nobody writes thousands of thousands.
    is_decimal = marks == [decimal_mark] or (bool(suffix) and marks in (["."], [","]))
    if _GROUPED.fullmatch(digits) and not is_decimal:
        whole, fraction = digits, ""
    elif marks and marks[-1] in ".," and marks.count(marks[-1]) == 1:
        whole, _, fraction = digits.rpartition(marks[-1])
    else:
        whole, fraction = digits, ""
    if whole and not (whole.isdigit() or _GROUPED.fullmatch(whole)):
        raise unreadable
    number = Decimal(f"{re.sub(r'[^0-9]', '', whole) or 0}.{fraction}")
    return number * _MULTIPLES[suffix] if suffix else number


def require_short(text: str) -> None:
    """Call before normalising a figure, which for a long text can take seconds."""
    if len(words := " ".join(text.split())) > 4 * _LONGEST:
        raise _not_a_figure(words)


def _not_a_figure(text: str) -> Refusal:
    return Refusal(f'"{text[:_LONGEST]}" is not a figure. Type one like 20, 1500 or 10k.')


def parse_chips(text: str) -> int:
    amount = parse_amount(text)
    if amount != int(amount):
        raise Refusal(f'"{text.strip()}" is not a whole number.')
    return int(amount)
