import pytest

from poker.event.schedules import payable_half
from poker.hand.limits import options
from poker.hand.structures import Game, Limit, parse_figures, write_figures
from poker.refusal import Refusal
from tests.poker.hand.tables import flop, preflop, then

DEEP = 100_000
POT = Limit(Game.POT_LIMIT)
CHECKS = "A check, B check, C check, deal"


def fixed(*figures, **settings):
    return Limit(Game.FIXED_LIMIT, figures, **settings)


def bounds(hand):
    return options(hand).smallest, options(hand).largest


def raise_until_capped(hand):
    while not (may := options(hand)).closed:
        hand = then(hand, f"{'ABC'[may.player]} raise {may.smallest}")
    return hand


class TestFixedLimit:
    @pytest.mark.parametrize(("cap", "early", "late"), [(4, 400, 800), (5, 500, 1_000)])
    def test_the_cap_counts_the_big_blind_as_the_first_bet(self, cap, early, late):
        limit = fixed(100, 200, cap=cap)
        assert raise_until_capped(preflop([DEEP] * 3, limit=limit)).level == early
        assert raise_until_capped(flop([DEEP] * 3, limit=limit)).level == early
        assert raise_until_capped(flop([DEEP] * 3, CHECKS, limit=limit)).level == late

    def test_by_default_two_in_the_hand_do_not_lift_it(self):
        hand = raise_until_capped(preflop([DEEP] * 3, "C fold", limit=fixed(100, 200)))
        with pytest.raises(Refusal, match="capped at 4 bets"):
            then(hand, "B raise 500")

    def test_a_setting_lifts_it_once_two_are_left(self):
        limit = fixed(100, 200, cap_lifts_for_two=True)
        hand = raise_until_capped(preflop([DEEP] * 3, limit=limit))
        assert hand.level == 400
        assert then(hand, "C fold, A raise 500, B raise 600").level == 600

    def test_half_a_bet_reopens_the_betting(self):
        hand = flop([DEEP, 150, DEEP], "A raise 100, B raise 150, C call", limit=fixed(100, 200))
        assert (bounds(hand), options(hand).closed) == ((250, 250), "")

    def test_less_than_half_does_not_and_is_completed_by_those_yet_to_act(self):
        hand = flop([DEEP, 149, DEEP], "A raise 100, B raise 149", limit=fixed(100, 200))
        assert bounds(hand) == (200, 200)
        assert options(then(hand, "C call")).closed

    def test_no_other_size_is_allowed(self):
        with pytest.raises(Refusal, match="The limit is fixed: the bet is 100"):
            flop([DEEP] * 3, "A raise 150", limit=fixed(100, 200))

    def test_three_figures_give_the_river_a_choice_until_the_bigger_is_taken(self):
        turn = flop([DEEP] * 3, CHECKS, 2, 5, limit=fixed(5, 10, 20))
        river = then(turn, CHECKS)
        assert (bounds(turn), bounds(river)) == ((10, 10), (10, 20))
        assert bounds(then(river, "A raise 10")) == (20, 30)
        assert bounds(then(river, "A raise 10, B raise 30")) == (50, 50)
        with pytest.raises(Refusal, match="the bet is 10 or 20"):
            then(river, "A raise 15")

    @pytest.mark.parametrize(("big", "small"), [(1, 1), (5, 2), (25, 10), (75, 25), (200, 100)])
    def test_the_small_blind_is_half_rounded_down_to_a_chip(self, big, small):
        assert payable_half(big) == small


class TestPotLimit:
    @pytest.mark.parametrize(
        ("script", "top"), [("", 700), ("C raise 700", 2_400), ("C fold, D fold", 600)]
    )
    def test_before_the_flop(self, script, top):
        assert bounds(preflop([DEEP] * 4, script, 100, 200, limit=POT))[1] == top

    def test_a_dead_small_blind_or_a_short_big_blind_counts_in_full(self):
        assert bounds(preflop([DEEP] * 4, "", 0, 200, dead_blind=100, limit=POT))[1] == 700
        assert bounds(preflop([DEEP, 100, DEEP, DEEP], "", 100, 200, limit=POT))[1] == 700

    @pytest.mark.parametrize(("antes_count", "top"), [(False, 700), (True, 900)])
    def test_whether_antes_count_is_a_setting(self, antes_count, top):
        limit = POT._replace(antes_count=antes_count)
        assert bounds(preflop([DEEP] * 4, "", 100, 200, bb_ante=200, limit=limit))[1] == top

    def test_after_the_flop_it_is_the_real_pot(self):
        hand = flop([DEEP] * 4, "", 100, 200, ante=50, limit=POT)
        assert bounds(hand) == (200, 1_000)
        assert bounds(then(hand, "A raise 1000")) == (2_000, 4_000)
        with pytest.raises(Refusal, match="The pot is 1,000, so the largest bet is 1,000"):
            then(hand, "A raise 1100")


class TestSpreadLimit:
    @pytest.mark.parametrize(
        ("written", "tops"),
        [
            ("1-5", [5, 5, 5]),
            ("1-5-10", [5, 5, 10]),
            ("1-5-5-10", [5, 5, 10]),
            ("1-5-10-20", [5, 10, 20]),
        ],
    )
    def test_the_top_on_each_street(self, written, tops):
        limit = Limit(Game.SPREAD_LIMIT, parse_figures(written, Game.SPREAD_LIMIT))
        assert bounds(preflop([DEEP] * 3, "", 1, 1, limit=limit)) == (2, 6)
        streets = [flop([DEEP] * 3, f"{CHECKS}," * n, 1, 1, limit=limit) for n in range(3)]
        assert [bounds(hand) for hand in streets] == [(1, top) for top in tops]

    def test_a_raise_is_at_least_the_bet_and_at_most_the_spread(self):
        hand = flop([DEEP] * 3, "A raise 3", 1, 1, limit=Limit(Game.SPREAD_LIMIT, (1, 5)))
        assert bounds(hand) == (6, 8)
        with pytest.raises(Refusal, match="The limit is 5, so the largest raise is to 8"):
            then(hand, "B raise 9")


@pytest.mark.parametrize("text", ["1,000/2,000", "$1000 - $2000", "1.000–2.000", "1000 to 2000"])
def test_limits_are_read_as_people_write_them(text):
    figures = parse_figures(text, Game.FIXED_LIMIT)
    assert write_figures(figures, Game.FIXED_LIMIT) == "1,000/2,000"


@pytest.mark.parametrize("text", ["5", "5/10/20/40", "10/5", "0/5", "five/ten", "2.5/5", "5//10"])
def test_doubtful_limits_are_refused(text):
    with pytest.raises(Refusal, match=r"(?i)limits"):
        parse_figures(text, Game.FIXED_LIMIT)
