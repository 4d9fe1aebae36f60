"""The explanations in an Omaha verdict are true, and are given exactly when they apply."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from poker.hand.cards import DECK, parse_cards
from poker.hand.ranking import Category, best_five
from poker.hand.variants import OMAHA
from poker.hand.verdicts import judge
from poker.hand.wording.hand_names import spoken
from poker.messages import ENGLISH

NUMBERS = {"none": 0, "only one": 1, "only two": 2, "three": 3, "four": 4, "five": 5}
RANKS = {card.name.split()[0]: card.rank for card in DECK}
TWO_MUST_PLAY = "of Orla's cards, and exactly two must play."


def explanations(board, hole):
    return re.split(r"(?<=\.) ", judge(board, [hole], ["Orla"], OMAHA).reason)[1:]


@pytest.mark.parametrize(
    ("board", "hole", "expected"),
    [
        (
            "Kh9h4h2h7s",
            "AhQcJd3s",
            "Four hearts are on the board, but Orla holds only one, and so has no flush.",
        ),
        (
            "Kh9h4c2d7s",
            "AhQhJh3s",
            "Only two of Orla's hearts can play, and the board has only two, so Orla has no flush.",
        ),
        ("9h8c7d6s2c", "TdAsKh3h", f"A ten-high straight would use only one {TWO_MUST_PLAY}"),
        ("AhKc7d4s2c", "QdJsTh8h", f"An ace-high straight would use three {TWO_MUST_PLAY}"),
        ("AhKhQhJh3c", "Th2h7c7d", f"A royal flush would use only one {TWO_MUST_PLAY}"),
        ("Kh9c7d4s2c", "9d9sKd3h", f"Nines full of kings would use three {TWO_MUST_PLAY}"),
        ("Kh9c7d4s2c", "QdQsQh3h", "Orla holds three queens, but only two of them can play."),
        (
            "KhKcKd4s2c",
            "4dQsJh8h",
            "The board has three of a kind, but Orla holds no pair, and so has no full house.",
        ),
        ("Kh9h4h2h7s", "AhQhJd3s", ""),
        ("Kh9h4h4c2h", "AhKcKd3s", ""),  # A full house is better than the flush would be.
        ("KhKc9d9s2c", "AdQsJh4h", ""),
    ],
)
def test_the_usual_mistakes(board, hole, expected):
    assert " ".join(explanations(parse_cards(board), parse_cards(hole))) == expected


def test_the_board_never_plays_and_a_losers_claim_comes_first():
    holes = [parse_cards("9c8c2d2s"), parse_cards("Td3c3d4s")]
    verdict = judge(parse_cards("9h8s7d6s5c"), holes, ["Ann", "Bo"], OMAHA)
    assert (verdict.winners, verdict.reason) == (
        (0,),
        "A nine-high straight beats a seven-high straight. "
        "A ten-high straight would use only one of Bo's cards, and exactly two must play.",
    )


def subject_if_true(sentence, board, hole, real, better):
    """Check a sentence against the cards alone, and say which kind of hand it is about."""
    on_board, in_hand = (Counter(x for card in cards for x in card) for cards in (board, hole))
    shape = sorted(Counter(card.rank for card in board).values(), reverse=True)
    if found := re.match(r"(\w+) (\w)\w+ are on the board, but Orla holds ([\w ]+), and", sentence):
        assert (on_board[found[2]], in_hand[found[2]]) == (
            NUMBERS[found[1].lower()],
            NUMBERS[found[3]],
        )
        assert real.category < Category.FLUSH
        return "flush"
    if found := re.match(r"Only two of Orla's (\w).* board has ([\w ]+), so", sentence):
        assert on_board[found[1]] == NUMBERS[found[2]] >= 5 - in_hand[found[1]]
        assert real.category < Category.FLUSH
        return "flush"
    if found := re.match(r"(.+) would use ([\w ]+) of Orla's", sentence):
        ways = [five for five in better if spoken(five, ENGLISH) == found[1].lower()]
        used = {len(set(five.cards) & set(hole)) for five in ways}
        assert NUMBERS.get(found[2], 4) in used - {2}
        return "matches" if "full of" in sentence else "straight"
    if found := re.match(r"Orla holds (\w+) (\w+?)(?:(?<=x)e)?s, but", sentence):
        assert in_hand[RANKS[found[2]]] == NUMBERS[found[1]]
    elif found := re.match(r"Four (\w+?)(?:(?<=x)e)?s are on the board, but only three", sentence):
        assert on_board[RANKS[found[1]]] == 4
        assert real.category is not Category.FOUR_OF_A_KIND
    elif sentence.startswith("The board has two pair"):
        assert shape == [2, 2, 1]
        assert real.category < Category.FULL_HOUSE
    else:
        assert sentence.startswith("The board has three of a kind")
        assert shape[0] == 3
        assert len({card.rank for card in hole}) == 4
        assert real.category < Category.FULL_HOUSE
    return "matches"


@pytest.mark.parametrize(
    "deck",
    [DECK, DECK[:24] + DECK[-4:], DECK[::2], DECK[:18]],
    ids=["full", "low", "two suits", "five ranks"],
)
def test_every_sentence_is_true_and_none_is_missing(deck):
    rng, seen = Random(9), 0
    for cards in (rng.sample(deck, 9) for _ in range(250)):
        board, hole = cards[:5], cards[5:]
        real = OMAHA.best_five(hole, board)
        better = [f for f in map(best_five, combinations(cards, 5)) if f.strength > real.strength]
        kinds = {five.category for five in better}
        higher = kinds - {real.category}
        no_flush = (
            real.category < Category.FLUSH and max(Counter(c.suit for c in cards).values()) > 4
        )
        due = {
            "flush": no_flush,
            "straight": Category.STRAIGHT in kinds
            or (Category.STRAIGHT_FLUSH in kinds and not no_flush),
            "matches": higher
            & {Category.THREE_OF_A_KIND, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND},
        }
        said = explanations(board, hole)
        subjects = [subject_if_true(each, board, hole, real, better) for each in said]
        assert sorted(subjects) == sorted(subject for subject in due if due[subject]), cards
        assert "board plays" not in " ".join(said)
        seen += len(said)
    assert seen > 25
