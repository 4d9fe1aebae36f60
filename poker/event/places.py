"""Finishing places, derived from the order of eliminations."""

from bisect import bisect_right
from collections.abc import Mapping


def places(field: int, exits: Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """Place each entry that is out, given (when, starting stack in that hand).

    Later places higher, and then the bigger stack. Equals share the better place: 3, 3, 5.
    """
    order = sorted(exits.values())
    return {entry: field - bisect_right(order, exit_) + 1 for entry, exit_ in exits.items()}
