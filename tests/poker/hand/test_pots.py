import pytest

from poker.hand.limits import options
from poker.hand.pots import build_pots, split
from poker.hand.showdown import settle
from tests.poker.hand.tables import preflop, then

DEEP = 100_000


def pots(hand):
    return [(pot.amount, "".join("ABCDE"[i] for i in pot.players)) for pot in build_pots(hand)[0]]


def checked_down(*players):
    checks = ", ".join(f"{player} check" for player in players)
    return f"deal 2c7d9h, {checks}, deal Js, {checks}, deal 3c, {checks}"


def test_a_pot_is_cut_at_each_all_in_and_folded_chips_start_none():
    script = "C call, D call, E call, A raise 300, B raise 800, C raise 2000, D call, E fold"
    hand = preflop([300, 800, DEEP, DEEP, DEEP], script)
    assert pots(hand) == [(1_300, "ABCD"), (1_500, "BCD"), (2_400, "CD")]


def test_an_all_in_player_keeps_the_main_pot():
    hand = preflop(
        [1_000, 1_000, 100],
        "C call, A call, B check, deal 2c7d9h, A raise 200, B call, deal Js, A check, B check,"
        "deal 3c, A check, B check, A show KhKd, B show QhQd, C show AhAd",
    )
    assert settle(hand).stacks == (1_100, 700, 300)


def test_an_uncalled_all_in_goes_back():
    result = settle(preflop([1_000, 1_000], "B raise 1000, A fold", 25, 50))
    assert (result.returned, result.stacks) == ((0, 950), (950, 1_050))


def test_a_pot_that_divides_by_three_is_paid_equally():
    hand = preflop(
        [DEEP, DEEP, 10_000, 10_000, 10_000],
        "C raise 10000, D call, E call, A fold, B fold,"
        "C show 2c3c, D show 2d3d, E show 2h3h, deal AsKdQh, deal Jc, deal Ts",
        *(100, 200),
        chip=100,
    )
    assert settle(hand).awards[0].shares == (10_100, 10_100, 10_100)


@pytest.mark.parametrize(
    ("amount", "shares"),
    [(125, [75, 50]), (325, [175, 150]), (350, [125, 125, 100]), (260, [135, 125])],
)
def test_odd_chips_go_clockwise_from_the_button(amount, shares):
    assert split(amount, len(shares), 25) == shares


def test_each_pot_is_split_by_itself():
    hand = preflop(
        [DEEP, DEEP, 100, DEEP, DEEP],
        "C raise 100, D call, E fold, A fold, B call, deal 2c7d9h, B raise 75, D call,"
        "deal Js, B check, D check, deal 3c, B check, D check,"
        "B show AhKd, C show 4h5d, D show AdKh",
        *(25, 50),
        chip=25,
    )
    assert [award.shares for award in settle(hand).awards] == [(175, 150), (75, 75)]


def test_a_share_of_the_board_needs_both_cards_shown():
    checks = "A check, B check, C check"
    hand = preflop(
        [DEEP] * 3,
        f"C raise 300, A call, B call, deal AsKdQh, {checks}, deal Jc, {checks}, deal Ts, {checks},"
        "A show 2c3c, B muck, C show 2d3d",
    )
    assert settle(hand).stacks == (DEEP + 150, DEEP - 300, DEEP + 150)


def test_when_both_muck_a_side_pot_the_last_of_them_had_won_it():
    hand = preflop([DEEP, DEEP, 100], f"C call, A raise 300, B call, {checked_down('A', 'B')}")
    assert settle(then(hand, "A overruled muck, B overruled muck")).stacks == (
        DEEP - 300,
        DEEP + 100,
        300,
    )


class TestBigBlindAnte:
    def test_a_short_big_blind_pays_the_blind_first(self):
        hand = preflop([DEEP, 300, DEEP], "C call, A call", 100, 200, bb_ante=200)
        assert (hand.players[1].bet, pots(hand)) == (200, [(700, "ABC")])

    def test_a_short_big_blind_does_not_lower_the_price(self):
        hand = preflop([DEEP, 150, DEEP], "", 100, 200, bb_ante=200)
        assert (options(hand).to_call, options(hand).smallest) == (200, 400)
        assert pots(then(hand, "C call, A call")) == [(450, "ABC"), (100, "AC")]

    def test_the_whole_ante_is_in_the_main_pot(self):
        hand = preflop([DEEP, DEEP, 50], "C call, A fold", 100, 200, bb_ante=200)
        assert pots(hand)[0] == (350, "BC")


def test_a_player_short_of_the_ante_wins_only_that_much_from_each():
    hand = preflop([DEEP, DEEP, 10], "A call, B check", ante=25)
    assert pots(hand) == [(30, "ABC"), (230, "AB")]


def test_the_blind_of_an_absent_player_is_won_in_full():
    assert settle(preflop([1_000] * 3, "C fold", absent=(1,))).stacks == (1_100, 900, 1_000)


def test_what_an_all_in_winner_could_not_match_goes_back_to_an_absent_blind():
    assert settle(preflop([30, 1_000, 1_000], "C fold", absent=(1,))).stacks == (60, 970, 1_000)
