import pytest

from poker.hand.limits import options
from poker.hand.play import yet_to_show
from poker.hand.state import Phase
from poker.refusal import Refusal
from tests.poker.hand.tables import flop, preflop, then

DEEP = 100_000


class TestTheSmallestRaise:
    def test_is_the_level_plus_the_last_full_raise(self):
        hand = flop([DEEP] * 4, "A raise 600, B raise 1600, C raise 3600", 100, 200)
        assert options(hand).smallest == 5_600

    def test_a_short_all_in_lifts_the_level_but_not_the_step(self):
        assert options(preflop([DEEP, DEEP, 150, DEEP], "C raise 150")).smallest == 250

    def test_over_a_bet_and_a_raise(self):
        assert options(flop([DEEP] * 3, "A raise 300, B raise 1000", 100, 200)).smallest == 1_700

    def test_uses_the_biggest_step(self):
        hand = preflop([DEEP] * 6, "C raise 125, D raise 200, E raise 500", 25, 50)
        assert options(hand).smallest == 800

    def test_counts_the_big_blind_as_the_first_bet(self):
        assert options(preflop([DEEP] * 6, "C raise 500, D call, E call", 25, 50)).smallest == 950

    def test_is_twice_an_opening_bet(self):
        assert options(flop([DEEP] * 2, "A raise 200")).smallest == 400

    def test_is_not_cut_to_the_opponents_stack(self):
        assert options(preflop([200, 1_000], "B raise 100, A raise 180", 10, 20)).smallest == 260


class TestReopening:
    SHORT = "A raise 100, B raise 125, C call, D raise 200, E call"
    STACKS = (DEEP, 125, DEEP, 200, DEEP)

    def test_short_all_ins_add_up(self):
        assert not options(flop(self.STACKS, self.SHORT)).closed

    def test_it_is_decided_player_by_player(self):
        assert "does not re-open" in options(flop(self.STACKS, f"{self.SHORT}, A call")).closed

    def test_a_full_raise_opens_it_for_everyone(self):
        assert not options(flop(self.STACKS, f"{self.SHORT}, A raise 300")).closed

    def test_the_step_survives_several_short_all_ins(self):
        script = "A raise 300, B raise 500, C raise 650, D raise 800, E call"
        assert options(flop([DEEP, 500, 650, 800, DEEP, DEEP], script)).smallest == 1_100

    def test_posting_a_blind_is_not_acting_but_limping_is(self):
        hand = preflop([DEEP, DEEP, DEEP, 7_500], "C call, D raise 7500, A fold", 2_000, 4_000)
        may = options(hand)
        assert (may.to_call, may.smallest, may.closed) == (3_500, 11_500, "")
        assert options(then(hand, "B call")).closed
        assert not options(then(hand, "B raise 11500")).closed

    def test_a_check_is_acting(self):
        hand = flop([DEEP, 40, DEEP], "A check, B raise 40, C call")
        with pytest.raises(Refusal, match="A may call or fold"):
            then(hand, "A raise 500")


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("C raise 2200", r"Too small. The last raise was 1,000, so the smallest raise is to 2,600"),
        ("C raise 5001", "Too much. C is all in for 5,000"),
        ("C check", "C cannot check: it is 1,600 to call"),
        ("A fold", "it is C's turn"),
        ("deal 2c", "C has still to act"),
        ("C show AhAd", "face down until the betting is over"),
    ],
)
def test_an_illegal_action_is_refused_with_the_reason(action, reason):
    with pytest.raises(Refusal, match=reason):
        then(flop([5_000] * 3, "A raise 600, B raise 1600"), action)


def test_nobody_raises_when_nobody_could_call():
    assert "Nobody has the chips" in options(preflop([DEEP, 500], "B raise 500")).closed


def test_the_big_blind_has_the_option():
    hand = preflop([DEEP] * 3, "C call, A call")
    assert (hand.turn, options(hand).to_call, options(hand).closed) == (1, 0, "")


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_and_then_last():
    hand = preflop([DEEP, DEEP])
    assert ([player.bet for player in hand.players], hand.turn) == ([100, 50], 1)
    assert then(hand, "B call, A check, deal").turn == 0


def test_antes_are_dead_money_and_no_part_of_the_bet():
    hand = preflop([DEEP] * 3, ante=25)
    assert (hand.pot, options(hand).to_call) == (225, 100)


def test_an_absent_player_posts_and_is_folded():
    hand = preflop([DEEP] * 3, "C call, A call", ante=25, absent=(1,))
    assert (hand.players[1].stack, hand.live, hand.phase) == (DEEP - 125, [0, 2], Phase.DEALING)


def test_a_table_with_everyone_away_is_not_dealt():
    with pytest.raises(Refusal, match="nobody to deal to"):
        preflop([DEEP] * 2, absent=(0, 1))


class TestTheOrderOfShowing:
    TURN = "A check, B check, C check, deal, A check, B raise 100, C call, A call, deal"

    def test_a_checked_river_starts_left_of_the_button(self):
        assert yet_to_show(flop([DEEP] * 3, f"{self.TURN}, A check, B check, C check")) == [0, 1, 2]

    def test_the_last_raiser_on_the_river_shows_first(self):
        river = "A raise 100, B call, C raise 300, A call, B call"
        assert yet_to_show(flop([DEEP] * 3, f"{self.TURN}, {river}")) == [2, 0, 1]


def test_a_board_that_was_not_entered_is_needed_for_the_showdown():
    hand = flop([500, 500], "A raise 500, B call, A show AhAd, B show KhKd, deal 2c, deal 3c")
    assert hand.phase is Phase.SHOWDOWN
    with pytest.raises(Refusal, match="used twice"):
        then(hand, "reveal 7s8sAh")
    assert then(hand, "reveal 7s8sJd").phase is Phase.OVER
