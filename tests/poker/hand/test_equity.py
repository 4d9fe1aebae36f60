from collections import Counter
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from poker.hand import boards, equity
from poker.hand.cards import DECK, parse_cards
from poker.hand.equity import odds, require_dealable
from poker.hand.leaders import Leaders
from poker.hand.ranking import best_five
from poker.hand.strengths import key, strengths
from poker.hand.variants import HOLDEM, OMAHA, Variant
from poker.refusal import Refusal

FIVE_CARDS = Variant("five", "Five-card Omaha", hole_cards=5, must_play=2)
ANY_OF_THREE = Variant("three", "Three-card hold'em", hole_cards=3)


def hands(text):
    return [parse_cards(hand) for hand in text.split()]


def deal(seed, variant, count):
    """Return the hands, and the rest of the deck."""
    deck = Random(seed).sample(DECK, 52)
    dealt = count * variant.hole_cards
    return [deck[i:dealt:count] for i in range(count)], deck[dealt:]


@pytest.mark.parametrize(
    ("holes", "board", "shares"),
    [
        ("AhKh QsQd", "", [0.462145, 0.537855]),
        ("AsKs AdKd", "", [0.5, 0.5]),
        ("AcJc Td9d 5s5h", "", [0.375134, 0.330036, 0.294830]),
        ("AsAhKsKh JdTd9c8c", "", [0.614813, 0.385187]),
        ("AsAhKsKh JdTd9c8c", "Qd7c2s", [0.764634, 0.235366]),
        ("AhAd KhKd", "2c7d9hJs", [42 / 44, 2 / 44]),
        ("AhKd AdKh 4h5d", "2c7d9hJs3c", [0.5, 0.5, 0]),
    ],
)
def test_known_odds_are_exact(holes, board, shares):
    found = odds(hands(holes), parse_cards(board), Random(0))
    assert found == (pytest.approx(shares, abs=1e-6), True)


@pytest.mark.parametrize(
    ("variant", "count", "board"),
    [
        *((HOLDEM, 2, 3), (HOLDEM, 10, 3), (HOLDEM, 5, 4)),
        *((OMAHA, 2, 3), (OMAHA, 6, 4), (OMAHA, 9, 0), (OMAHA, 10, 0)),
    ],
)
def test_odds_agree_with_phevaluator(variant, count, board):
    theirs = pytest.importorskip("phevaluator", reason="it has no build for this computer")
    evaluate = theirs.evaluate_omaha_cards if variant is OMAHA else theirs.evaluate_cards
    for seed in range(3):
        holes, rest = deal(seed, variant, count)
        ids = {card: theirs.Card(str(card)).id_ for card in DECK}
        won = [0] * count
        for run_out in combinations(rest[board:], 5 - board):
            ranks = [evaluate(*map(ids.get, (*rest[:board], *run_out, *hole))) for hole in holes]
            best = min(ranks)
            won = [w + (r == best) / ranks.count(best) for w, r in zip(won, ranks, strict=True)]
        shares = [share / sum(won) for share in won]
        assert odds(holes, rest[:board], Random(0)) == (pytest.approx(shares), True)


def test_every_kind_of_five_cards_is_numbered_in_the_rankings_order():
    plain = {key(five): five for five in _five_of_each_kind()}
    flushes = {key(five): five for five in combinations(DECK[::4], 5)}
    numbered = [(strengths().unsuited[ranks], five) for ranks, five in plain.items()]
    numbered += [(strengths().suited[ranks], five) for ranks, five in flushes.items()]
    numbered.sort(key=lambda pair: best_five(pair[1]).strength)
    assert [number for number, _ in numbered] == list(range(1, 7463))


def _five_of_each_kind():
    for ranks in combinations_with_replacement(range(13), 5):
        if len(set(ranks)) > 1:
            yield [DECK[4 * rank + place % 4] for place, rank in enumerate(ranks)]


@pytest.mark.parametrize("variant", [HOLDEM, OMAHA, FIVE_CARDS, ANY_OF_THREE])
def test_the_leaders_are_those_that_the_variant_picks(variant):
    for seed in range(60):
        holes, rest = deal(seed, variant, 2 + seed % 4)
        board = sorted(rest[:14], key=lambda card: card.suit)[: 3 + seed % 3]  # often one suit
        made = [variant.best_five(hole, board).strength for hole in holes]
        leading = sum(1 << i for i, strength in enumerate(made) if strength == max(made))
        assert Leaders(holes, variant).on(board) == leading


@pytest.mark.parametrize("variant", [HOLDEM, OMAHA, FIVE_CARDS])
def test_grouped_boards_count_the_same_as_single_ones(variant):
    for seed in range(6):
        holes, rest = deal(seed, variant, 2 + seed)
        leaders, unseen = Leaders(holes, variant), rest[:15]
        singly = Counter(map(leaders.on, combinations(unseen, 5)))
        assert boards.count_wins(leaders, unseen, lambda: None) == singly


def test_a_game_in_which_two_suits_can_make_flushes_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(equity, "_SAMPLE", 4_000)
    found = odds(hands("AhKhQh AsKsQs"), (), Random(0), ANY_OF_THREE)
    assert found == (pytest.approx([0.5, 0.5], abs=0.02), False)


@pytest.mark.parametrize(
    ("holes", "board", "variant", "message"),
    [
        ("AhKh", "", None, "two to ten hands"),
        ("AhKh QsQdJsJd", "", None, "Give every hand the same number"),
        ("AhKh Qs", "", None, "Hand 2 has 1 card"),
        ("AhKh QsQd", "", OMAHA, "Omaha, so each hand needs four cards"),
        ("AhKh QsQd", "2c3c", None, "A board has no cards, or three"),
        ("AhKh QsQd", "2c3cAh", None, "A♥ is used twice"),
    ],
)
def test_cards_that_cannot_have_been_dealt_are_refused(holes, board, variant, message):
    with pytest.raises(Refusal, match=message):
        require_dealable(hands(holes), parse_cards(board), variant)


def test_the_hands_must_leave_enough_cards_for_a_board():
    holes, _ = deal(0, FIVE_CARDS, 10)
    with pytest.raises(Refusal, match="too few cards for a board"):
        odds(holes, (), Random(0), FIVE_CARDS)
