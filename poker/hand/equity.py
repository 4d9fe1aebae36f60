"""Each face-up hand's equity: exact from the flop on, and sampled before it."""

import json
import sys
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from poker.hand.cards import DECK, Card, parse_cards, require_distinct
from poker.hand.ranking import best_five
from poker.refusal import Refusal

# How many hands a sample ranks. Heads-up this gives 3,000 boards, which is accurate to 2
# percentage points 95% of the time.
_SAMPLE_BUDGET = 6_000


class Odds(NamedTuple):
    shares: list[float]  # each hand's average share of the pot, counting split pots
    exact: bool


def require_dealable(holes: Sequence[Sequence[Card]], board: Sequence[Card]) -> None:
    if not 2 <= len(holes) <= 10 or any(len(hole) != 2 for hole in holes):
        raise Refusal("Odds need two to ten hands of two cards each.")
    if len(board) not in (0, 3, 4, 5):
        raise Refusal("A board has no cards, or three, four or five.")
    require_distinct([*board, *(card for hole in holes for card in hole)])


def odds(holes: Sequence[Sequence[Card]], board: Sequence[Card], rng: Random) -> Odds:
    require_dealable(holes, board)
    known = [(*hole, *board) for hole in holes]
    unseen = [card for card in DECK if not any(card in cards for cards in known)]
    run_outs: Iterable[Sequence[Card]] = combinations(unseen, 5 - len(board))
    if not board:
        run_outs = (rng.sample(unseen, 5) for _ in range(_SAMPLE_BUDGET // len(holes)))

    won = [0.0] * len(holes)
    for run_out in run_outs:
        strengths = [best_five((*cards, *run_out)).strength for cards in known]
        best = max(strengths)
        for i, strength in enumerate(strengths):
            if strength == best:
                won[i] += 1 / strengths.count(best)
    return Odds([share / sum(won) for share in won], exact=bool(board))


if __name__ == "__main__":  # The server runs this module in a separate process.
    _board, *_holes = map(parse_cards, sys.argv[1:])
    print(json.dumps(odds(_holes, _board, Random(0))))
