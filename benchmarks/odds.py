"""Odds before the flop, with nothing cached, beside a plain loop over phevaluator."""

import time
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from phevaluator import Card as TheirCard
from phevaluator import evaluate_cards

from benchmarks.figures import Figure
from poker.hand import equity
from poker.hand.cards import DECK, Card, parse_cards
from poker.hand.strengths import strengths
from poker.hand.variants import HOLDEM, OMAHA

DEALS = 10
_TARGETS = (
    *((HOLDEM, 2, 300), (HOLDEM, 3, 300), (HOLDEM, 9, 1000)),
    *((OMAHA, 2, 1000), (OMAHA, 4, 1000), (OMAHA, 9, 1000)),
)
_COMPARED = ("AhKh QsQd", "AcJc Td9d 5s5h", "AsAd KhQh JcTc 9s9h 8d7d 6c6s 5h4h 3c3d Kd2s")


def measure() -> Iterator[Figure]:
    rng = Random(0)
    for variant, hands, target in _TARGETS:
        size = variant.hole_cards
        decks = [rng.sample(DECK, hands * size) for _ in range(DEALS)]
        slowest = max(_ours([deck[i::hands] for i in range(hands)])[0] for deck in decks)
        name = f"{variant.label} odds for {hands} hands, slowest of {DEALS}"
        yield Figure(name, slowest * 1000, "ms", at_most=target)

    for text in _COMPARED:
        holes = [parse_cards(hand) for hand in text.split()]
        (ours, shares), (theirs, expected) = _ours(holes), _plain_loop(holes)
        assert all(abs(a - b) < 1e-9 for a, b in zip(shares, expected, strict=True))
        name = f"Speed against phevaluator, {len(holes)} hands"
        yield Figure(name, theirs / ours, "x", at_least=10)


def _ours(holes: Sequence[Sequence[Card]]) -> tuple[float, list[float]]:
    strengths.cache_clear()
    began = time.process_time()
    shares = equity.odds(holes, (), Random(0)).shares
    return time.process_time() - began, shares


def _plain_loop(holes: Sequence[Sequence[Card]]) -> tuple[float, list[float]]:
    hands = [[TheirCard.to_id(str(card)) for card in hole] for hole in holes]
    unseen = [TheirCard.to_id(str(card)) for card in equity.unseen_cards(holes, ())]
    won = [0.0] * len(hands)
    began = time.process_time()
    for board in combinations(unseen, 5):
        ranks = [evaluate_cards(*board, *hand) for hand in hands]
        best = min(ranks)
        for index, rank in enumerate(ranks):
            if rank == best:
                won[index] += 1 / ranks.count(best)
    return time.process_time() - began, [share / sum(won) for share in won]
