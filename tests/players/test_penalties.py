import pytest

from common import system_clock
from floor import clock_jumps
from poker.refusal import Refusal
from tests.plays import minutes_left


def test_a_penalty_is_fifteen_minutes_against_a_rule(night):
    assert night.say("penalise", "Bo", rule=13) == "Bo sits out 15 minutes for rule 13"
    night.wait(5)
    expected = {"entry": night.entry("Bo").pk, "rule": 13, "remaining_ms": 600_000}
    assert night.state()["penalties"] == [expected]
    night.wait(10)
    assert night.state()["penalties"] == []


def test_it_stands_still_in_a_pause_and_in_a_break(night):
    night.wait(35)
    night.do("penalise", "Bo", rule=1)
    night.do("pause")
    night.wait(60)
    night.do("resume")
    night.wait(5 + 10 + 1)
    assert minutes_left(night) == [9]


def test_level_jumps_and_added_time_do_not_touch_it(night):
    night.do("penalise", "Bo", rule=1)
    night.wait(1)
    night.do("next_level")
    night.do("add_time", seconds=-600)
    night.undo(night.do("previous_level"))
    assert minutes_left(night) == [14]


def test_it_runs_on_after_the_last_level_has_run_out(night):
    night.wait(500)
    night.do("penalise", "Bo", rule=1)
    night.wait(4)
    assert minutes_left(night) == [11]


def test_a_second_is_served_after_the_first(night):
    first = night.do("penalise", "Bo", rule=1)
    night.wait(5)
    night.do("penalise", "Bo", rule=2)
    night.wait(12)
    assert minutes_left(night) == [13]
    night.undo(first)
    assert minutes_left(night) == [3]


def test_it_needs_a_real_rule_and_a_player_who_is_in(night):
    with pytest.raises(Refusal, match="There is no rule 15"):
        night.do("penalise", "Bo", rule=15)
    night.do("penalise", "Bo", rule=1)
    night.do("bust", "Bo")
    assert minutes_left(night) == []
    with pytest.raises(Refusal, match="Bo is already out"):
        night.do("penalise", "Bo", rule=1)


def test_hands_that_were_missed_stay_missed_when_the_system_clock_goes_back(
    make_night, monkeypatch
):
    monkeypatch.setattr(system_clock, "_last", None)
    night = make_night(penalties_on_wall_time=True)
    given = night.do("penalise", "Bo", rule=1, penalty="1 hand")
    night.do("miss_hand", penalty=given.details["penalty"])
    night.wait(5)
    clock_jumps.check()
    night.wait(-60)
    clock_jumps.check()
    assert night.state()["penalties"] == []
    night.tap("deal")
    assert night.hand().setup.absent == ()
