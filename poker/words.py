"""Format lists and durations in English, and numbers in the way that is in force."""

from collections.abc import Iterable

from poker.figures import as_typed, figure, style

# What follows the number 1, and what follows any other.
_ORDINAL_ENDINGS = {"de": (".", "."), "es": (".º", ".º"), "fr": ("er", "e"), "pt": ("º", "º")}


def ordinal(number: int) -> str:
    """Such as 1st, 1. or 1er. End a sentence with `stopped` if this may be its last word."""
    if endings := _ORDINAL_ENDINGS.get(style().language):
        return f"{number}{endings[number != 1]}"
    teens = 10 <= number % 100 <= 20
    suffix = "th" if teens else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Iterable[str]) -> str:
    """Join as "Ann, Bo and Cy"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: "1 card" or "3 cards"."""
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def capitalised(sentence: str) -> str:
    """Capitalise the first letter. Unlike str.capitalize, this leaves the rest unchanged."""
    return sentence[:1].upper() + sentence[1:]


def stopped(sentence: str) -> str:
    """Add a full stop, unless an ordinal or an abbreviation has already ended with one."""
    return sentence if sentence.endswith(".") else f"{sentence}."


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences that have no full stops. The last is left without one."""
    *first, last = list(sentences) or [""]
    return " ".join([*map(stopped, first), last])


def short_chips(amount: int) -> str:
    """Abbreviate a chip count for a small space, rounding down: 125K or 1.11M."""
    if amount >= 1_000_000:
        return f"{as_typed(amount // 10_000 / 100)}M"  # 1,000M would be read back as 1M.
    return f"{amount // 1_000}K" if amount >= 100_000 else figure(amount)


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"
