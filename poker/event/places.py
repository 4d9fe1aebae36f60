"""Finishing places, derived from the order of eliminations."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_BELOW_THE_REST = 2**62


class Exit(NamedTuple):
    entry: int
    when: int
    stack: int  # at the start of the hand, where it is known
    round: int | None = None  # when that hand began, in hand-for-hand play
    table: int | None = None
    forfeit: int | None = None  # set if they were disqualified
    corrected: Sequence[int] | None = None  # where the director has put it in the order
    hand: int | None = None  # if it was tracked; those out in it may be recorded one by one


def order_of_exits(exits: Sequence[Exit]) -> dict[int, tuple[int, int]]:
    """In one hand-for-hand round, players rank within their table, and tables tie.

    At a table the bigger stack ranks higher. Unless all the stacks are known, the later exit does.
    """
    order, together = {}, defaultdict(list)
    first = {e.hand: e.when for e in sorted(exits, key=lambda e: -e.when) if e.hand}
    for exit_ in (e._replace(when=first[e.hand]) if e.hand else e for e in exits):
        if exit_.round is None:
            order[exit_.entry] = (exit_.when, exit_.stack)
        elif exit_.forfeit is not None:  # A disqualification takes nobody's share of a prize.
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
    """Place each entry that is out, given (when, starting stack in that hand).

    Later places higher, and then the bigger stack. Equals share the better place: 3, 3, 5.
    """
    order = sorted(exits.values())
    return {entry: field - bisect_right(order, exit_) + 1 for entry, exit_ in exits.items()}


def closed_up(placed: Mapping[int, int], *, below: int = 0) -> dict[int, int]:
    """The same order and ties with no gaps left, under so many other players."""
    return places(below + len(placed), {entry: (-place, 0) for entry, place in placed.items()})
