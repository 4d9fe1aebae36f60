"""The picture of a table, for the dealer's screen and for the review of a hand."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from players.penalties import Serving
from poker import short_names
from poker.hand.button import Positions
from poker.hand.cards import Card
from poker.hand.state import Player


class Spot(NamedTuple):
    """A seat in the picture."""

    entry: int
    name: str
    seat: int
    stack: int
    bet: int = 0
    status: str = ""  # acting, folded, all-in or waiting
    shown: Sequence[Card] = ()
    serving: Serving | None = None
    marker: str = ""  # D, SB or BB
    x: str = ""  # from -1 to 1 across the table, clockwise from the dealer, who sits at the bottom
    y: str = ""
    short_name: str = ""  # unique at the table


def in_hand(spot: Spot, player: Player, *, acting: bool, out: bool) -> Spot:
    status = "acting" if acting else "folded" if out else "" if player.stack else "all-in"
    return spot._replace(stack=player.stack, bet=player.bet, status=status, shown=player.shown)


def lay_out(spots: Sequence[Spot], positions: Positions | None) -> list[Spot]:
    markers: Mapping[int, str] = {}
    if positions:
        markers = {positions.small_blind: "SB", positions.big_blind: "BB", positions.button: "D"}
    by_seat = sorted(spots, key=lambda spot: spot.seat)
    short = short_names.at_a_table(spot.name for spot in spots)
    return [
        spot._replace(
            marker=markers.get(spot.seat, ""),
            x=f"{x:.3f}",
            y=f"{y:.3f}",
            short_name=short[spot.name],
        )
        for spot, (x, y) in zip(by_seat, _around_the_table(len(spots)), strict=True)
    ]


def _around_the_table(count: int) -> list[tuple[float, float]]:
    """Place seats in rows down both sides, and any odd one at the head, so that none overlap."""
    rows, has_head = divmod(count, 2)
    if has_head:
        heights = [1 - 2 * (row + 0.25) / (rows + 0.25) for row in range(rows)]
    else:
        heights = [1 - 2 * row / (rows - 1) for row in range(rows)] if rows > 1 else [0.0] * rows
    left = [(-math.sqrt(1 - 0.7 * y * y), y) for y in heights]
    return left + [(0.0, -1.0)] * has_head + [(-x, y) for x, y in reversed(left)]
