"""Format numbers, lists and durations in English."""

from collections.abc import Iterable


def ordinal(number: int) -> str:
    teens = 10 <= number % 100 <= 20
    suffix = "th" if teens else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Iterable[str]) -> str:
    """Join as "Ann, Bo and Cy"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: "1 card" or "3 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalised(sentence: str) -> str:
    """Capitalise the first letter. Unlike str.capitalize, this leaves the rest unchanged."""
    return sentence[:1].upper() + sentence[1:]


def short_chips(amount: int) -> str:
    """Abbreviate a chip count for a small space, rounding down: 125K or 1.11M."""
    if amount >= 1_000_000:
        return f"{amount // 10_000 / 100:g}M"
    return f"{amount // 1_000}K" if amount >= 100_000 else f"{amount:,}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"
