import pytest
from django.utils import timezone

from players import penalties
from poker.refusal import Refusal
from tests.pages import words
from tests.plays import RUN_OUT, minutes_left


@pytest.fixture
def night(make_night):
    """Six play for 84 and 36: A, B and C at one table, and D, E and F at the other."""
    return make_night("A B C D E F", table_size=3)


def test_each_hand_takes_two_minutes_off_the_clock_and_off_a_penalty(night):
    night.wait(3)
    night.do("penalise", "A", rule=1)
    night.do("start_hand_for_hand")
    for _ in range(3):
        night.wait(7)
        night.do("next_hand")
    assert (night.clock(), minutes_left(night)) == (("level 1", "11:00"), [9])
    night.undo(night.do("next_hand"))
    night.do("end_hand_for_hand")
    night.wait(1)
    assert (night.clock(), minutes_left(night)) == (("level 1", "10:00"), [8])


def test_levels_keep_rising(night):
    night.wait(19)
    night.do("start_hand_for_hand")
    night.do("next_hand")
    assert night.clock() == ("level 2", "19:00")


def test_each_table_plays_one_hand_the_current_one_included(night):
    night.tap("deal")
    began = night.do("start_hand_for_hand")
    with pytest.raises(Refusal, match="Table 1 is still playing"):
        night.do("next_hand")
    night.play("A fold, B fold")
    with pytest.raises(Refusal, match="wait until the director"):
        night.tap("deal")
    night.do("next_hand", after=began.sequence)
    with pytest.raises(Refusal, match="just called the next hand"):
        night.do("next_hand", after=began.sequence)
    assert night.tap("deal").details["number"] == 2


def test_players_out_on_one_hand_at_different_tables_share_the_last_prize(night, director):
    for name in "ABD":
        night.do("bust", name)
    assert "It is the bubble" in words(director.get(f"/t/{night.code}/console/"))
    night.do("start_hand_for_hand")
    night.do("bust", "C")
    night.do("bust", "E")
    assert {name: night.places()[name] for name in "CEF"} == {"C": 2, "E": 2, "F": 1}
    assert night.state()["prizes"] == [84_00, 18_00, 18_00]


def test_a_dealer_is_shown_the_place_that_will_be_recorded(night, director):
    night.do("start_hand_for_hand")
    night.tap("deal")
    night.do("bust", "F")
    night.do("bust", "E")
    night.play(f"A raise 1000, B fold, C call, A show AhAd, C show KhKd, {RUN_OUT}")
    shown = words(director.get(f"/t/{night.code}/table/1/"))
    night.tap("knock_out")
    assert night.places() == {"C": 4, "E": 4, "F": 6}
    assert "C has no chips left: 4th place" in shown


def test_a_tie_survives_a_bust_that_is_recorded_after_the_bubble_has_burst(night):
    night.do("start_hand_for_hand")
    for table, (first, second, third) in enumerate(("ABC", "DEF"), start=1):
        night.tap("deal", table=table)
        night.play(f"{first} raise 1000, {second} call, {third} fold", table)
        night.play(f"{first} show AhAd, {second} show KhKd, {RUN_OUT}", table)
    night.tap("knock_out")
    with pytest.raises(Refusal, match="Table 2 is still playing"):
        night.do("next_hand")
    night.do("end_hand_for_hand")
    night.do("bust", "E")
    assert night.places() == {"B": 5, "E": 5}


@pytest.mark.parametrize("order", ["AD", "DA"])
def test_a_disqualified_player_shares_no_place(night, order):
    night.do("start_hand_for_hand")
    for name in order:
        night.do("bust" if name == "A" else "penalise", name, rule=5, penalty="dq")
    assert night.places() == {"D": 6, "A": 5}


def test_a_penalty_that_a_hand_ends_is_announced(night):
    night.do("penalise", "A", rule=1, penalty="1")
    night.do("start_hand_for_hand")
    night.do("next_hand")
    assert list(penalties.current(night.tournament, timezone.now()).back) == [night.entry("A").pk]


def test_a_break_runs_in_real_time_and_then_the_hands_go_on(night):
    night.wait(39)
    night.do("start_hand_for_hand")
    night.do("next_hand")
    night.wait(4)
    assert night.clock() == ("break", "6:00")
    night.wait(6)
    night.do("next_hand")
    night.wait(5)
    assert night.clock() == ("level 3", "20:00")


class TestThroughABreak:
    @pytest.fixture(autouse=True)
    def _at_the_break(self, night):
        night.wait(39)
        night.do("start_hand_for_hand")
        night.do("next_hand")

    def test_the_clock_stops_again_when_the_break_is_over(self, night, director):
        night.wait(25)
        assert (night.clock(), night.state()["clock"]["running"]) == (("level 3", "20:00"), False)
        assert "The break is over" in words(director.get(f"/t/{night.code}/console/"))
        assert night.say("next_hand") == "The break is over, and hand-for-hand play goes on"
        night.do("next_hand")
        assert night.clock() == ("level 3", "18:00")

    def test_the_break_can_be_paused(self, night, director):
        assert "do/pause" in director.get(f"/t/{night.code}/console/").text
        night.wait(4)
        night.do("pause")
        night.wait(30)
        assert "do/resume" in director.get(f"/t/{night.code}/console/clock").text
        night.do("resume")
        night.wait(1)
        assert night.clock() == ("break", "5:00")

    def test_cutting_it_short_does_not_start_the_clock(self, night):
        cut = night.do("next_level")
        night.wait(3)
        assert night.clock() == ("level 3", "20:00")
        night.undo(cut)
        night.wait(1)
        assert night.clock() == ("break", "6:00")

    def test_a_penalty_is_not_served_while_the_clock_waits(self, night):
        night.do("penalise", "A", rule=1)
        night.wait(40)
        assert minutes_left(night) == [15]


def test_busts_on_either_side_of_a_break_do_not_tie(night):
    night.wait(39)
    night.do("start_hand_for_hand")
    night.do("bust", "A")
    night.do("next_hand")
    night.wait(11)
    night.do("bust", "D")
    assert night.places() == {"A": 6, "D": 5}


def test_an_open_question_about_a_rebuy_is_named_as_what_holds_up_the_next_hand(night, director):
    night.do("start_hand_for_hand")
    night.do("bust", "E", offer=True)
    with pytest.raises(Refusal, match="E has to answer first"):
        night.do("next_hand")
    assert "E has to answer first" in words(director.get(f"/t/{night.code}/console/"))
    card = f"/t/{night.code}/me/{night.entry('E').player_id}"
    assert "You may buy back in" in words(director.get(card))
    night.do("decline", "E")
    assert "You finished 6th" in words(director.get(card))


def test_a_hand_during_which_it_was_started_and_undone_is_an_ordinary_hand(night):
    night.tap("deal")
    night.undo(night.do("start_hand_for_hand"))
    night.do("bust", "F")
    night.play(f"A raise 1000, B fold, C call, A show AhAd, C show KhKd, {RUN_OUT}")
    night.tap("knock_out")
    assert night.places() == {"F": 6, "C": 5}
