import pytest

from poker.hand.cards import parse_cards
from poker.hand.ranking import best_five
from poker.hand.verdicts import judge, title
from poker.refusal import Refusal


def verdict(board, *holes):
    return judge(parse_cards(board), [parse_cards(h) for h in holes], ["Ann", "Bo"][: len(holes)])


LADDER = [
    ("Ah Kd 9c 7s 5h 3d 2c", "AK975", "High card, ace"),
    ("6h 6d Ac Js 9h 3d 2c", "66AJ9", "Pair of sixes"),
    ("Ah Ad 9c 9s 5h 5d Kc", "AA99K", "Two pair, aces and nines"),
    ("7h 7d 7c Ks 9h 3d 2c", "777K9", "Three of a kind, sevens"),
    ("Ah 2d 3c 4s 5h Kd Kc", "5432A", "Straight, five high"),
    ("Ah 2d 3c 4s 5h 6d 6c", "65432", "Straight, six high"),
    ("Kh 9h 7h 4h 3h 2h Ac", "K9743", "Flush, king high"),
    ("5h 5d 5c 9s 9h 9d Ac", "99955", "Full house, nines full of fives"),
    ("3h 3d 3c 3s Qh Qd Kc", "3333K", "Four of a kind, threes"),
    ("Ah 2h 3h 4h 5h 6d Kh", "5432A", "Straight flush, five high"),
]


@pytest.mark.parametrize(("seven", "five", "name"), LADDER)
def test_the_best_five_of_seven(seven, five, name):
    hand = best_five(parse_cards(seven))
    assert ("".join(str(card)[0] for card in hand.cards), title(hand)) == (five, name)


def test_the_order_of_hands():
    strengths = [best_five(parse_cards(seven)).strength for seven, *_ in LADDER]
    assert strengths == sorted(set(strengths))


@pytest.mark.parametrize(
    ("board", "winner", "loser", "reason"),
    [
        ("Ah 9c 9d 5s 2h", "AcKd", "AsQs", "Aces and nines. The king kicker beats Bo's queen."),
        ("Ah 9c 9d 5s 2h", "5h5d", "AcKd", "Fives full of nines beats two pair."),
        ("4d 8s 4h 7d 8c", "7s5c", "Ks6h", "Eights and sevens beats eights and fours."),
        ("9c 7s 5h 5s 3c", "Ks8h", "Qs4d", "A pair of fives. The king kicker beats Bo's queen."),
        ("10s Jd Qc 6d 5c", "9hKs", "9sAh", "A king-high straight beats ace high."),
        ("Ah 9h 4h 3c 2h", "Jh7c", "Th7d", "An ace-high flush. The jack beats Bo's ten."),
        ("Ah Kh Qh 3c 3d", "JhTh", "3h3s", "A royal flush beats four of a kind."),
        ("5h 6c 7d Ks Kd", "8h9c", "4h8c", "A nine-high straight beats an eight-high straight."),
        ("8h 8c 8d 8s 2d", "Kh3c", "QhQc", "Four eights. The king kicker beats Bo's queen."),
    ],
)
def test_the_winner_and_why(board, winner, loser, reason):
    result = verdict(board, winner, loser)
    assert (result.winners, result.reason) == ((0,), reason)
    assert verdict(board, loser, winner).winners == (1,)


def test_a_sixth_card_never_counts():
    result = verdict("Qh Qc As Tc 5h", "Th3c", "Td9h")
    assert result.winners == (0, 1)
    assert result.reason == "Queens and tens. The best five cards are equal, so the pot is split."


def test_the_board_plays():
    result = verdict("Ah Kc Qd Js Th", "2c2d", "AcAd")
    assert result.winners == (0, 1)
    assert result.reason.startswith("The board plays: an ace-high straight.")


@pytest.mark.parametrize(
    ("board", "hole", "message"),
    [
        ("Ah Kc Qd Js", "2c2d", "needs five cards, and has 4"),
        ("Ah Kc Qd Js Th", "2c", "Ann has 1 card"),
        ("Ah Kc Qd Js Th", "2cAh", "A♥ is used twice"),
    ],
)
def test_an_impossible_showdown_is_refused(board, hole, message):
    with pytest.raises(Refusal, match=message):
        verdict(board, hole)
