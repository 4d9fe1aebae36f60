import pytest

from poker.hand.limits import options
from poker.hand.play import act
from poker.hand.rulings import Gesture, Said, rule
from poker.hand.showdown import settle
from poker.hand.structures import Game, Limit
from poker.refusal import Refusal
from tests.poker.hand.tables import DEEP, POT, flop, preflop, then


def facing(*bets, stack=DEEP, **settings):
    """After the flop, with these bets in front and one more player behind."""
    script = ", ".join(f"{name} raise {bet}" for name, bet in zip("ABC", bets, strict=False))
    return flop([*[DEEP] * len(bets), stack, DEEP], script, **settings)


def ruled(hand, said=Said.NOTHING, **gesture):
    """The choices of the ruling, each of which the engine must then accept."""
    ruling = rule(hand, Gesture(gesture.pop("player", hand.turn), Said(said), **gesture))
    for choice in ruling.choices:
        act(hand, choice.action)
    return [choice.label for choice in ruling.choices]


class TestTheHalfRule:
    @pytest.mark.parametrize(
        ("figure", "label"),
        [
            (1_400, "Call 1,000"),
            (1_499, "Call 1,000"),
            (1_500, "Raise to 2,000"),
            (2_300, "Raise to 2,300"),
        ],
    )
    def test_an_amount_with_no_raise_said(self, figure, label):
        assert ruled(facing(1_000), figure=figure) == [label]

    def test_saying_raise_first_commits_to_the_minimum(self):
        assert ruled(facing(1_000), "raise", figure=1_100) == ["Raise to 2,000"]
        assert ruled(facing(1_000), "raise") == ["Raise to 2,000"]

    def test_a_figure_is_the_total(self):
        assert ruled(facing(2_000), "raise", figure=8_000) == ["Raise to 8,000"]

    def test_an_all_in_stands_as_it_is(self):
        assert ruled(facing(1_000, stack=1_200), figure=1_200) == ["All in for 1,200"]
        assert ruled(facing(1_000, stack=700), "all_in") == ["Call 700"]

    def test_a_raise_where_the_betting_is_closed_is_a_call(self):
        hand = flop([DEEP, 140, DEEP], "A raise 100, B raise 140, C call")
        assert ruled(hand, "raise", figure=500) == ["Call 40"]

    def test_the_ruling_can_be_read_aloud(self):
        words = rule(facing(600, 1_600), Gesture(2, figure=2_200)).words
        assert words == "2,200 is half a raise or more. It must be made up to 2,600."


class TestOneBigChip:
    @pytest.mark.parametrize("stack", [DEEP, 1_000])
    def test_in_silence_it_calls_even_if_it_is_the_last(self, stack):
        assert ruled(facing(200, stack=stack), chips=(1_000,)) == ["Call 200"]

    def test_against_a_blind_it_calls(self):
        assert ruled(preflop([DEEP] * 3, "", 100, 200), chips=(1_000,)) == ["Call 200"]

    def test_raise_must_come_before_it_lands(self):
        assert ruled(facing(200), "raise", chips=(1_000,)) == ["Raise to 1,000"]
        assert ruled(facing(200), "raise", chips=(1_000,), chips_first=True) == ["Call 200"]

    def test_with_nothing_to_match_it_bets_as_much_as_the_game_allows(self):
        assert ruled(facing(), chips=(1_000,)) == ["Bet 1,000"]
        assert ruled(facing(limit=POT), chips=(1_000,)) == ["Bet 200"]
        assert ruled(facing(limit=Limit(Game.FIXED_LIMIT, (100, 200))), chips=(1_000,)) == [
            "Bet 100"
        ]


@pytest.mark.parametrize(
    ("bets", "chips", "last_chips", "label"),
    [
        ((1_200,), (1_000, 1_000), False, "Call 1,200"),
        ((400, 1_100), (1_000, 500), False, "Call 1,100"),
        ((500, 1_100), (1_000, 500), False, "Call 1,100"),
        ((1_050,), (1_000, 1_000), True, "Call 1,050"),
        ((500, 1_100), (1_000, *[100] * 5), False, "Raise to 1,700"),
        ((500, 1_100), (1_000, *[100] * 3), False, "Call 1,100"),
        ((1_400,), (1_000, 500, 500, 500), False, "Raise to 2,800"),
        ((1_400,), (1_000, 500, 500, 500), True, "All in for 2,500"),
        ((1_400,), (1_000, 500, 500), False, "Call 1,400"),
        ((1_400,), (1_000, 500, 500), True, "All in for 2,000"),
        ((325,), (500, 25), False, "Raise to 650"),
    ],
)
def test_several_chips_in_silence(bets, chips, last_chips, label):
    assert ruled(facing(*bets, stack=sum(chips) if last_chips else DEEP), chips=chips) == [label]


def test_the_change_is_named():
    assert (
        "200 goes back" in rule(facing(500, 1_100), Gesture(2, chips=(1_000, 100, 100, 100))).words
    )


class TestChipsAlreadyOut:
    HAND = preflop([DEEP] * 3, "C raise 600, A fold", 25, 50)

    @pytest.mark.parametrize("chips", [(1_000,), (500, 500), (500, 100)])
    def test_new_chips_that_are_all_needed_call(self, chips):
        assert ruled(self.HAND, chips=chips) == ["Call 550"]

    def test_more_than_that_raises(self):
        assert ruled(self.HAND, chips=(1_000, 500)) == ["Raise to 1,550"]

    def test_with_only_some_taken_back_old_and_new_are_judged_together(self):
        assert ruled(self.HAND, chips=(1_000,), taken_back=25) == ["Raise to 1,150"]
        assert ruled(self.HAND, chips=(1_000,), taken_back=50) == ["Call 550"]

    def test_so_they_are_if_the_old_ones_covered_the_call(self):
        option = preflop([DEEP] * 3, "C call, A fold", 25, 50)
        assert ruled(option, chips=(100,)) == ["Raise to 150"]

    def test_taking_them_back_gives_up_the_fold(self):
        assert ruled(self.HAND, "fold", taken_back=50) == ["Call 550"]


class TestUndercalls:
    def test_of_an_opening_bet_is_made_up(self):
        ruling = rule(facing(8_000), Gesture(1, chips=(1_000, 1_000)))
        assert "6,000 more" in ruling.words
        assert [choice.label for choice in ruling.choices] == ["Call 8,000"]

    def test_of_the_big_blind_is_made_up(self):
        assert ruled(preflop([DEEP] * 4), chips=(25,)) == ["Call 100"]

    def test_heads_up_it_is_made_up(self):
        hand = flop([DEEP] * 2, "A raise 2000, B raise 8000")
        assert ruled(hand, chips=(1_000,)) == ["Call 6,000"]

    def test_of_a_raise_is_for_the_floor_unless_call_was_said(self):
        hand = facing(2_000, 8_000)
        assert ruled(hand, chips=(1_000, 1_000)) == ["Call 8,000", "Fold and leave 2,000"]
        assert ruled(hand, "call", chips=(1_000, 1_000)) == ["Call 8,000"]

    def test_the_floor_may_keep_only_what_was_meant_as_the_call(self):
        hand = facing(400, 1_200)
        assert ruled(hand, chips=(500,)) == [
            "Call 1,200",
            "Fold and leave 500",
            "Fold and leave 400",
        ]
        result = settle(then(hand, "C fold 400, D fold, A fold"))
        assert result.stacks == (DEEP - 400, DEEP + 1_200, DEEP - 400, DEEP)


class TestWords:
    def test_a_string_bet_is_its_first_motion_and_a_breach(self):
        ruling = rule(facing(200), Gesture(1, chips=(100, 100), went_back=True))
        assert (ruling.choices[0].label, ruling.breach) == ("Call 200", 10)

    def test_call_then_raise_is_a_call_and_a_breach(self):
        ruling = rule(facing(200), Gesture(1, Said.CALL_THEN_RAISE, figure=900))
        assert (ruling.choices[0].label, ruling.breach) == ("Call 200", 10)

    @pytest.mark.parametrize(
        ("said", "label"), [("call", "Check"), ("raise", "Bet 100"), ("fold", "Fold")]
    )
    def test_with_nothing_to_match(self, said, label):
        assert ruled(facing(), said) == [label]

    def test_check_against_a_bet_leaves_call_or_fold(self):
        hand = facing(200)
        held = act(hand, rule(hand, Gesture(1, Said.CHECK)).choices[0].action)
        assert (held.turn, options(held).to_call) == (1, 200)
        with pytest.raises(Refusal, match="only call or fold"):
            then(held, "B raise 400")

    @pytest.mark.parametrize(
        ("ante", "label"), [(0, "Bet 500"), (2_000, "Bet 500"), (2_100, "Bet 5,000")]
    )
    def test_an_unclear_figure_goes_by_the_pot(self, ante, label):
        assert ruled(flop([DEEP] * 2, "", 200, 400, ante=ante, chip=100), figure=5) == [label]

    def test_pot(self):
        assert ruled(facing(300, limit=POT), "pot") == ["Raise to 1,200"]
        assert ruled(facing(300), "pot") == ["Raise to 600"]

    def test_more_chips_than_the_stack_are_refused(self):
        with pytest.raises(Refusal, match="more than B has"):
            ruled(facing(200, stack=900), chips=(1_000,))


class TestOutOfTurn:
    EARLY_RAISE = flop([DEEP] * 4, "A raise 300, C early raise 800")

    def test_the_turn_goes_back(self):
        assert (self.EARLY_RAISE.turn, self.EARLY_RAISE.level) == (1, 300)
        assert ruled(facing(300), "raise", figure=800, player=2) == ["Raise to 800, out of turn"]

    @pytest.mark.parametrize("skipped", ["B call", "B fold"])
    def test_it_stands_if_the_bet_is_the_same(self, skipped):
        hand = then(self.EARLY_RAISE, skipped)
        assert (hand.turn, hand.level, hand.note) == (3, 800, "C's early raise stands.")

    def test_otherwise_every_option_is_open(self):
        hand = then(self.EARLY_RAISE, "B raise 600")
        assert (hand.turn, hand.players[2].bet, options(hand).smallest) == (2, 0, 900)

    def test_an_early_check_is_released_by_a_bet(self):
        may = options(flop([DEEP] * 3, "B early check, A raise 300"))
        assert (may.player, may.smallest, may.closed) == (1, 600, "")

    def test_but_not_with_two_in_the_hand(self):
        hand = flop([DEEP] * 2, "B early check, A raise 1000")
        assert "checked out of turn" in options(hand).closed
        assert not options(then(hand, "B call, deal, A raise 100")).closed

    def test_an_early_fold_always_stands(self):
        assert flop([DEEP] * 4, "A raise 300, C early fold, B raise 900").live == [0, 1, 3]

    def test_a_skipped_player_who_lets_substantial_action_pass_is_for_the_floor(self):
        hand = flop([DEEP] * 5, "A raise 600, C early call, D early fold")
        assert hand.note == "The floor decides whether B's hand is dead."
        assert options(hand).closed
        for decision in ("B kill", "B call"):
            assert (then(hand, decision).turn, then(hand, decision).players[2].bet) == (4, 600)


def test_a_player_who_follows_an_early_raise_has_answered_that_raise():
    hand = flop([DEEP] * 4, "A raise 300, C early raise 800")
    assert ruled(hand, "call", player=3) == ["Call 800, out of turn"]
    assert [p.bet for p in then(hand, "D early call, B call").players] == [300, 300, 800, 800]


def test_an_early_check_against_a_bet_is_not_binding():
    assert rule(facing(300), Gesture(2, Said.CHECK)).words.endswith("Go back to B.")


def test_a_stated_total_may_be_pushed_in_two_motions():
    ruling = rule(facing(200), Gesture(1, Said.RAISE, 1_000, (100, 100), went_back=True))
    assert (ruling.choices[0].label, ruling.breach) == ("Raise to 1,000", None)
