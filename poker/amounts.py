"""Parse numbers as people type them: 20, 20,50, 1.500, 1 500, 10k."""

import re
import unicodedata
from decimal import Decimal

from poker import figures
from poker.refusal import Refusal

_FIGURE = re.compile(r"(?P<digits>[0-9.,' ]*[0-9][0-9.,' ]*?) ?(?P<suffix>[km])?", re.IGNORECASE)
# Digits in groups of three (1,500,000), or grouped as in India (15,00,000).
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d\d\1)+)\d{3}")
_MULTIPLES = {"": 1, "k": 1_000, "m": 1_000_000}
_MAX_LENGTH = 30
_ONE_MARK = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")
# A space that is inside a figure: one that a page wrote, or one before a group such as 000.
_INNER_SPACE = re.compile(r"(?<=\d)(?:[\xa0\u202f](?=\d{3}(?!\d))| (?=0\d\d(?!\d)))")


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


def parse_decimal(text: str) -> Decimal:
    """Parse a number that may have three decimal places, in the way of writing that is in force.

    In "4.677" that way says what the mark means. If it has no such mark, the typist is asked.
    """
    marks = figures.marks()
    require_short(text)
    found = _ONE_MARK.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if found and found[2] not in (marks.group, marks.decimal):
        whole, _, rest = found.groups()
        raise Refusal(
            f'"{found[0]}" could mean two figures. '
            f"Type {whole}{rest} or {whole}{marks.decimal}{rest}."
        )
    return parse_amount(text, decimal_mark=marks.decimal)


def closed_up(text: str) -> str:
    """Remove the spaces that are plainly inside figures, before a list is split at the rest."""
    return _INNER_SPACE.sub("", text)


def split_chips(text: str) -> list[str]:
    """Split a list of chip amounts. Ask about a separator that could also be inside one."""
    text, marks = closed_up(text), figures.marks()
    doubtful = "," * (marks.group != ",") + " " * marks.group.isspace()
    for found in re.finditer(r"(?<![\d.'])(?=([1-9]\d{0,2})([, ])([1-9]\d\d)(?![\w.']))", text):
        first, mark, second = found.groups()
        if mark in doubtful:
            raise Refusal(
                f'"{first}{mark}{second}" could be one amount or two. '
                f"Type {first}{second} for one, or {first} + {second} for two."
            )
    inner = r"\d{3}\b|\d\d?[kKmM]" if marks.decimal == "," else r"\d{3}\b"
    return [word for word in re.split(rf",(?!{inner})|[\s+;]+", text) if word]
