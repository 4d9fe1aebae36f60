"""Finishing places, derived from the order of eliminations."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_BELOW_THE_REST = 2**62


class Exit(NamedTuple):
    """One player's elimination."""

    entry: int
    when: int
    stack: int  # at the start of the hand, where it is known
    round: int | None = None  # when that hand began, in hand-for-hand play
    table: int | None = None
    forfeit: int | None = None  # set if they were disqualified
    corrected: Sequence[int] | None = None  # the sort key, if the director corrected the place
    hand: int | None = None  # the tracked hand, whose eliminations may be recorded separately


def order_of_exits(exits: Sequence[Exit]) -> dict[int, tuple[int, int]]:
    """Map each eliminated entry to a sort key for `places`. A greater key finishes higher.

    In one round of hand-for-hand play, players are ranked within their own table, and those with
    the same rank at different tables tie. At one table the bigger stack ranks higher. If any of
    those stacks is unknown, the later elimination does.
    """
    order, together = {}, defaultdict(list)
    first = {e.hand: e.when for e in sorted(exits, key=lambda e: -e.when) if e.hand}
    for exit_ in (e._replace(when=first[e.hand]) if e.hand else e for e in exits):
        if exit_.round is None:
            order[exit_.entry] = (exit_.when, exit_.stack)
        elif exit_.forfeit is not None:  # A disqualified player ranks last, and shares no prize.
            order[exit_.entry] = (exit_.round, exit_.when - _BELOW_THE_REST)
        else:
            together[exit_.round, exit_.table].append(exit_)
    for (round_, _), group in together.items():
        by_stack = all(each.stack for each in group)
        keys = {e.entry: (e.stack, e.when) if by_stack else (e.when, e.stack) for e in group}
        best_first = sorted(set(keys.values()), reverse=True)
        order |= {entry: (round_, -best_first.index(key)) for entry, key in keys.items()}
    return order | {e.entry: (e.corrected[0], e.corrected[1]) for e in exits if e.corrected}


def places(field: int, exits: Mapping[int, tuple[int, int]]) -> dict[int, int]:
    """Map each eliminated entry to its place, given (when, starting stack in that hand).

    A later elimination places higher, and then the bigger stack. Players who tie share the better
    place: 3, 3, 5.
    """
    order = sorted(exits.values())
    return {entry: field - bisect_right(order, exit_) + 1 for entry, exit_ in exits.items()}


def closed_up(placed: Mapping[int, int], *, below: int = 0) -> dict[int, int]:
    """Renumber places from `below` + 1 without gaps, keeping their order and their ties."""
    return places(below + len(placed), {entry: (-place, 0) for entry, place in placed.items()})
