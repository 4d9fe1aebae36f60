"""What a night takes for its season's pot, in words."""

from common import money
from poker import figures


def in_words(amount: int, percent: float, style: money.Style) -> str:
    """Such as "10%" or "$5 an entry". The result is "" if it takes nothing."""
    each = money.written(amount, style)
    if amount and percent:
        return f"{each} an entry and {figures.percent(percent)} of the rest"
    if amount:
        return f"{each} an entry"
    return figures.percent(percent) if percent else ""
