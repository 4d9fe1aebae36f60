"""Parse numbers as people type them: 20, 20,50, 1.500, 1 500, 10k."""

import re
import unicodedata
from decimal import Decimal

from poker.refusal import Refusal

_FIGURE = re.compile(r"(?P<digits>[0-9.,' ]*[0-9][0-9.,' ]*?) ?(?P<suffix>[km])?", re.IGNORECASE)
# Digits in groups of three (1,500,000), or grouped as in India (15,00,000).
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d\d\1)+)\d{3}")
_MULTIPLES = {"": 1, "k": 1_000, "m": 1_000_000}
_MAX_LENGTH = 30


def parse_amount(text: str, *, decimal_mark: str | None = None) -> Decimal:
    """Parse a typed number, whichever separators it uses.

    The only ambiguous case is a single separator before three digits, as in "1.500". It is read as
    a thousands separator unless it is the given `decimal_mark`. In that case the result has three
    decimal places, which the caller can accept or query. For chips, give no `decimal_mark`.
    """
    require_short(text)
    typed = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if re.match(r"[-−–(] ?\d", typed):
        raise Refusal("That cannot be negative.")
    found = _FIGURE.fullmatch(typed) if len(typed) <= _MAX_LENGTH else None
    unreadable = _not_a_figure(typed)
    if found is None:
        raise unreadable
    digits, suffix = found["digits"].strip(), (found["suffix"] or "").lower()
    marks = re.findall(r"\D", digits)
    # "1.250k" means 1,250: nobody uses a thousands separator together with "k".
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
    """Refuse very long text. Call this before Unicode normalisation, which can take seconds."""
    if len(words := " ".join(text.split())) > 4 * _MAX_LENGTH:
        raise _not_a_figure(words)


def _not_a_figure(text: str) -> Refusal:
    return Refusal(f'"{text[:_MAX_LENGTH]}" is not a figure. Type one like 20, 1500 or 10k.')


def parse_chips(text: str) -> int:
    amount = parse_amount(text)
    if amount != int(amount):
        raise Refusal(f'"{text.strip()}" is not a whole number.')
    return int(amount)
