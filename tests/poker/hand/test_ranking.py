"""Our ranking against phevaluator's."""

from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

import pytest

from poker.hand.cards import DECK, Card
from poker.hand.ranking import best_five
from poker.hand.variants import OMAHA

phevaluator = pytest.importorskip("phevaluator", reason="it has no build for this computer")
IDS = {card: phevaluator.Card(str(card)).id_ for card in DECK}


def classes(hands):
    """Assert that both give the same order, ties included, and count the distinct strengths."""
    pairs = {
        (best_five(cards).strength, phevaluator.evaluate_cards(*map(IDS.get, cards)))
        for cards in hands
    }
    assert all(a[0] < b[0] and a[1] > b[1] for a, b in pairwise(sorted(pairs)))
    return len(pairs)


@pytest.mark.exhaustive
def test_all_2_598_960_five_card_hands():
    assert classes(combinations(DECK, 5)) == 7_462


def test_one_hand_of_every_class():
    ranks = [r for r in combinations_with_replacement(range(2, 15), 5) if r[0] != r[4]]
    mixed = [list(map(Card, five, "shdcs")) for five in ranks]
    suited = [[Card(rank, "h") for rank in five] for five in combinations(range(2, 15), 5)]
    assert classes(mixed + suited) == 7_462


@pytest.mark.parametrize(
    "deck", [DECK, DECK[:20] + DECK[-4:], DECK[::2]], ids=["full", "low", "two suits"]
)
def test_a_sample_of_seven_card_hands(deck):
    rng = Random(7)
    hands = [rng.sample(deck, 7) for _ in range(15_000)]
    assert classes(hands) > 100
    assert all(len(set(best_five(cards).cards) & set(cards)) == 5 for cards in hands[:2_000])


@pytest.mark.parametrize(
    "deck", [DECK, DECK[:20] + DECK[-4:], DECK[::2]], ids=["full", "low", "two suits"]
)
def test_a_sample_of_omaha_hands(deck):
    rng, pairs = Random(8), set()
    for cards in (rng.sample(deck, 9) for _ in range(1_000)):
        board, hole = cards[:5], cards[5:]
        five = OMAHA.best_five(hole, board)
        assert (len(set(five.cards) & set(hole)), len(set(five.cards) & set(board))) == (2, 3)
        pairs.add((five.strength, phevaluator.evaluate_omaha_cards(*map(IDS.get, cards))))
    assert len(pairs) > 50
    assert all(a[0] < b[0] and a[1] > b[1] for a, b in pairwise(sorted(pairs)))
