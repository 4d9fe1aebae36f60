from decimal import Decimal

import pytest

from poker.hand.cards import parse_cards
from poker.hand.limits import options
from poker.hand.questions import Rake, Stake, betting_round, chance_to_hit, pot_odds, split_all_in
from poker.hand.showdown import knocked_out_by
from poker.hand.structures import Game, Limit
from poker.refusal import Refusal

BOARD = parse_cards("2c 7d 9h Js 3c")


def stake(chips, cards="", **state):
    return Stake("Ann", chips, cards=parse_cards(cards), **state)


class TestSplittingAnAllIn:
    def test_the_pots_need_no_cards(self):
        stakes = [stake(300), stake(800), stake(2_000), stake(2_500), stake(100, folded=True)]
        split = split_all_in(stakes)
        assert split.pots == [(1_300, (0, 1, 2, 3)), (1_500, (1, 2, 3)), (2_400, (2, 3))]
        assert (split.returned, split.awards) == ([0, 0, 0, 500, 0], [])

    def test_who_is_out_and_who_knocked_them_out(self):
        stakes = [stake(100, "AhAd"), stake(500, "4h4d"), stake(900, "KhKd"), stake(950, "QhQd")]
        split = split_all_in(stakes, BOARD, dead=75)
        assert [(a.amount, a.winners) for a in split.awards] == [
            (475, (0,)),
            (1_200, (2,)),
            (800, (2,)),
        ]
        assert (split.out, knocked_out_by(1, split.awards)) == ([1], (2,))

    def test_a_loser_with_chips_left_is_not_out(self):
        assert split_all_in([stake(500, "AhAd"), stake(500, "KhKd", all_in=False)], BOARD).out == []

    @pytest.mark.parametrize(
        ("cap", "pots", "rake"), [(None, [285, 380], 35), (20, [285, 395], 20)]
    )
    def test_the_rake_spares_an_uncalled_bet(self, cap, pots, rake):
        split = split_all_in([stake(100), stake(300), stake(999)], rake=Rake(Decimal(5), cap))
        assert ([pot.amount for pot in split.pots], split.rake) == (pots, rake)

    def test_an_uncontested_pot_is_raked_too(self):
        split = split_all_in([stake(500), stake(100, folded=True)], rake=Rake(Decimal("2.5")))
        assert (split.awards[0].shares, split.rake) == ((195,), 5)

    def test_a_short_stake_must_be_all_in_or_folded(self):
        with pytest.raises(Refusal, match="still owe the call"):
            split_all_in([stake(100, all_in=False), stake(300)])


class TestIsThisRaiseLegal:
    def test_short_all_ins_add_up_player_by_player(self):
        def closed(already_in):
            wagers = [100, 125, 200]
            hand = betting_round(
                Limit(),
                big_blind=100,
                street=1,
                wagers=wagers,
                already_in=already_in,
                has_acted=True,
            )
            return bool(options(hand).closed)

        assert (closed(100), closed(125)) == (False, True)

    def test_pot_limit(self):
        hand = betting_round(
            Limit(Game.POT_LIMIT), big_blind=200, street=0, wagers=[700], pot=1_000
        )
        assert (options(hand).smallest, options(hand).largest) == (1_200, 2_400)

    def test_the_cap(self):
        limit = Limit(Game.FIXED_LIMIT, (100, 200))
        hand = betting_round(limit, big_blind=100, street=0, wagers=[100, 200, 300, 400])
        assert "capped" in options(hand).closed

    def test_totals_must_rise(self):
        with pytest.raises(Refusal, match="400 is not more than 600"):
            betting_round(Limit(), big_blind=100, street=1, wagers=[600, 400])


def test_pot_odds_and_outs():
    assert pot_odds(300, 100) == 0.25
    assert (chance_to_hit(9, 1), chance_to_hit(9, 2)) == pytest.approx((9 / 46, 378 / 1_081))


def test_a_big_blind_who_is_away_may_have_put_in_the_most():
    stakes = [Stake("A", 60, True), Stake("B", 80, True), Stake("BB", 100, False, folded=True)]
    pots, returned, _, _, _ = split_all_in(stakes)
    assert ([pot.amount for pot in pots], returned) == ([180, 40], [0, 0, 20])
