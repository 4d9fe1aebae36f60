"""The picture of the table on the dealer's screen."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from players.penalties import Serving
from poker.hand import state
from poker.hand.button import Positions
from poker.hand.cards import Card
from tables.models import Seat


class Spot(NamedTuple):
    seat: Seat
    x: str  # from -1 to 1 across the table, clockwise from the dealer, who sits at the bottom
    y: str
    marker: str
    stack: int
    bet: int
    status: str  # acting, folded, waiting, all-in, or nothing
    shown: Sequence[Card]
    penalty_ends: int | None


def spots(
    seated: Sequence[Seat],
    positions: Positions | None,
    playing: Sequence[int],
    hand: state.Hand | None,
    away: Mapping[int, Serving],
) -> list[Spot]:
    """`playing` lists the entries of the open `hand`, in its order."""
    markers = {}
    if positions:
        markers = {positions.small_blind: "SB", positions.big_blind: "BB", positions.button: "D"}
    result = []
    for seat, (x, y) in zip(seated, _around_the_table(len(seated)), strict=True):
        serving = away.get(seat.entry_id)
        spot = Spot(
            seat=seat,
            x=f"{x:.3f}",
            y=f"{y:.3f}",
            marker=markers.get(seat.number, ""),
            stack=seat.entry.stack,
            bet=0,
            status="waiting" if hand else "",
            shown=(),
            penalty_ends=serving.ends_ms if serving else None,
        )
        if hand and seat.entry_id in playing:
            index = playing.index(seat.entry_id)
            player = hand.players[index]
            spot = spot._replace(
                stack=player.stack, bet=player.bet, status=_status(hand, index), shown=player.shown
            )
        result.append(spot)
    return result


def _status(hand: state.Hand, index: int) -> str:
    if index not in hand.live:
        return "folded"
    if index == hand.turn:
        return "acting"
    return "" if hand.players[index].stack else "all-in"


def _around_the_table(count: int) -> list[tuple[float, float]]:
    """Even rows down each side, with an odd player at the head, so that no two plates overlap."""
    rows, has_head = divmod(count, 2)
    if has_head:
        heights = [1 - 2 * (row + 0.25) / (rows + 0.25) for row in range(rows)]
    else:
        heights = [1 - 2 * row / (rows - 1) for row in range(rows)] if rows > 1 else [0.0] * rows
    left = [(-math.sqrt(1 - 0.7 * y * y), y) for y in heights]
    return left + [(0.0, -1.0)] * has_head + [(-x, y) for x, y in reversed(left)]
