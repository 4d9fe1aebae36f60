"""The share of a night's money that goes to the season's pot."""

from fractions import Fraction

_SMALLEST_PART = 12  # People speak of thirds and sixths, and of nothing finer than twelfths.
_LAST_DECIMAL = Fraction(1, 100_00)


def share(percent: float) -> Fraction:
    """Return the share that a percentage with two decimals means, so that 33.33 is a third.

    A whole percentage is never that close to another simple fraction, so it means what it says.
    """
    typed = round(percent * 100) * _LAST_DECIMAL
    simple = typed.limit_denominator(_SMALLEST_PART)
    return simple if simple and abs(simple - typed) < _LAST_DECIMAL else typed


def cut(stakes: int, *, fixed: int, percent: float, note: int) -> int:
    """Return the `fixed` amount, plus a percentage of the rest rounded down to whole notes."""
    return fixed + (stakes - fixed) * share(percent) // note * note
