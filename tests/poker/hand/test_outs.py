import pytest

from poker.hand.cards import parse_cards
from poker.hand.outs import Outs, Standing, outs


def outs_of(board, *holes):
    return outs([parse_cards(hole) for hole in holes], parse_cards(board))


def drawing(ahead="", level=""):
    return Outs(Standing.DRAWING, parse_cards(ahead), parse_cards(level))


def test_a_card_that_helps_the_leader_more_is_not_an_out():
    # The 2♥ and the J♥ make the flush, but they also fill the queens up.
    assert outs_of("Qh7h2cJs", "AhKh", "QsQd") == [
        drawing("Ts Th Td Tc 9h 8h 6h 5h 4h 3h"),
        Outs(Standing.LEADING),
    ]


def test_cards_that_only_tie_are_kept_apart():
    # A full house on the board leaves both hands with the same five cards.
    assert outs_of("KsKd9c9h", "Ah3d", "Qs2c")[1] == drawing("Qh Qd Qc", "Kh Kc 9s 9d")


def test_an_out_must_beat_every_other_hand():
    assert outs_of("2c7d9hJs", "AhAd", "KhKd", "QsTs")[1] == Outs(Standing.DEAD)


def test_in_omaha_one_card_of_a_suit_is_no_flush_draw():
    wrap = outs_of("Th9h2c", "QsJd8c7h", "AsAd3c4d")[0]
    assert {card.rank for card in wrap.ahead} == {13, 12, 11, 8, 7, 6}
    assert (len(wrap.ahead), wrap.level) == (20, ())


@pytest.mark.parametrize(
    ("board", "leader", "trailer", "standing"),
    [
        ("As8h3d", "AdAc", "KhQh", Standing.RUNNING_TO_WIN),
        ("AsKdQc", "JhTh", "3c2d", Standing.RUNNING_TO_TIE),
        ("AdAc9h", "AsAh", "7d2c", Standing.DEAD),
        ("As8h3d4c", "AdAc", "KhQh", Standing.DEAD),
        ("As8h3d", "KdQc", "KhQh", Standing.LEADING),
    ],
)
def test_a_hand_with_no_outs_is_told_why(board, leader, trailer, standing):
    assert outs_of(board, leader, trailer)[1] == Outs(standing)


@pytest.mark.parametrize("board", ["", "2c7d9hJs3c"])
def test_there_are_outs_only_on_the_flop_and_the_turn(board):
    assert outs_of(board, "AhAd", "KhKd") == []
