"""How the engine handles irregularities: bets of the wrong size, shows and kills."""

import pytest

from poker.hand.limits import options
from poker.hand.play import act
from poker.hand.rulings import breach_by, correction, miscounted_pot
from poker.hand.showdown import settle
from poker.hand.state import Action, Phase, Verb
from poker.hand.structures import Game, Limit
from poker.refusal import Refusal
from tests.poker.hand.tables import DEEP, POT, flop, then


class TestBetsOfTheWrongSize:
    SHORT = flop([DEEP] * 4, "A raise 600, B overruled raise 1000, C call, D call")

    def test_a_short_raise_is_topped_up_for_everyone(self):
        hand = act(self.SHORT, correction(self.SHORT).choices[0].action)
        assert [player.bet for player in hand.players] == [600, 1_200, 1_200, 1_200]
        assert (hand.turn, options(hand).smallest, correction(hand)) == (0, 1_800, None)

    def test_once_the_next_card_is_out_it_stays(self):
        assert correction(then(self.SHORT, "A call"))
        turn = then(self.SHORT, "A call, deal")
        assert (correction(turn), turn.pot) == (None, 4_400)
        with pytest.raises(Refusal, match="next card"):
            then(turn, "amend 1200")

    def test_on_the_river_it_stays_once_the_showdown_begins(self):
        checks = "A check, B check, deal"
        hand = flop([DEEP] * 2, f"{checks}, {checks}, A overruled raise 60, B call")
        assert correction(hand)
        assert not correction(then(hand, "A show AhAd"))

    def pot_of_10500(self, script):
        return flop([DEEP] * 3, script, ante=3_400, limit=POT)

    def test_a_pot_bet_on_a_low_count_is_lifted_only_before_substantial_action(self):
        hand = self.pot_of_10500("A raise 9500, B call")
        assert act(hand, miscounted_pot(hand).choices[0].action).players[1].bet == 10_500
        assert miscounted_pot(then(hand, "C fold")) is None

    def test_one_on_a_high_count_is_cut_back_until_the_next_card(self):
        hand = self.pot_of_10500("A overruled raise 11500, B call, C call")
        hand = act(hand, correction(hand).choices[0].action)
        assert ([p.bet for p in hand.players], hand.phase) == ([10_500] * 3, Phase.DEALING)


class TestShowing:
    SIDE_POT = flop(
        [600, DEEP, DEEP], "A raise 600, B call, C call, deal 2c, B raise 1000, C call, deal 3c"
    )

    def test_cards_stay_down_while_a_side_pot_can_be_bet(self):
        with pytest.raises(Refusal, match="face down"):
            then(self.SIDE_POT, "A show AhAd")

    def test_then_every_hand_turns_over(self):
        hand = then(self.SIDE_POT, "B check, C check, reveal 7s8hJd")
        with pytest.raises(Refusal, match="Nobody may muck"):
            then(hand, "C muck")
        result = settle(then(hand, "A show AhAd, B show KhKd, C show QhQd"))
        assert [(a.amount, a.winners) for a in result.awards] == [(2_100, (0,)), (2_000, (1,))]

    RIVER = flop([DEEP] * 2, "A check, B check, deal, A check, B check, deal, A raise 100, B call")

    def test_if_all_others_muck_the_last_hand_wins_unseen(self):
        assert settle(then(self.RIVER, "A muck")).awards[0].winners == (1,)

    def test_a_called_bettor_who_mucks_breaks_rule_4(self):
        assert [breach_by(self.RIVER, Action(Verb.MUCK, i)) for i in (0, 1)] == [4, None]

    def test_a_shown_hand_cannot_be_killed(self):
        with pytest.raises(Refusal, match="cannot be killed"):
            then(self.RIVER, "A show AhAd, A kill")

    def test_a_misread_board_can_be_entered_again(self):
        hand = then(self.RIVER, "reveal 2c7d9hJs3c, A show AhAd, reset_board 2c7d9hJsKc")
        assert settle(then(hand, "B show KhKd")).awards[0].winners == (1,)


def test_a_killed_hand_gets_back_a_raise_that_nobody_called():
    hand = flop([DEEP] * 3, "A raise 100, B raise 900, B kill")
    assert (hand.level, hand.players[1].stack, options(hand).smallest) == (100, DEEP - 100, 200)


def test_the_floor_can_award_the_pot():
    assert settle(flop([DEEP] * 3, "A raise 500, C award")).stacks == (DEEP, DEEP, DEEP + 300)


def test_killing_a_raiser_leaves_the_earlier_bettor_to_show_first():
    assert flop([DEEP] * 3, "A check, B raise 500, C raise 2000, C kill, A call").aggressor == 1


def test_a_bet_over_the_spread_that_stands_does_not_widen_the_spread():
    may = options(
        flop([DEEP] * 3, "A overruled raise 900", limit=Limit(Game.SPREAD_LIMIT, (100, 500)))
    )
    assert (may.smallest, may.largest) == (1_400, 1_400)
