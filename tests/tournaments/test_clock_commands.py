import pytest

from poker.refusal import Refusal


def test_the_clock_waits_for_the_start(make_night):
    night = make_night(start=False)
    night.wait(30)
    assert night.clock() == ("level 1", "20:00")
    with pytest.raises(Refusal, match="has not started"):
        night.do("pause")


@pytest.mark.parametrize(
    ("minutes", "reading", "blinds"),
    [
        (5, ("level 1", "15:00"), (25, 50, 0)),
        (20, ("level 2", "20:00"), (50, 100, 0)),
        (43, ("break", "7:00"), (100, 200, 25)),
        (55, ("level 3", "15:00"), (100, 200, 25)),
        (60 * 24 * 30, ("level 3", "0:00"), (100, 200, 25)),
    ],
)
def test_blinds_rise_by_themselves_and_the_last_level_stays(night, minutes, reading, blinds):
    night.wait(minutes)
    clock = night.state()["clock"]
    assert night.clock() == reading
    assert (clock["small_blind"], clock["big_blind"], clock["ante"]) == blinds


def test_a_pause_holds_the_very_second(night):
    night.wait(7, 57)
    night.do("pause")
    night.wait(10)
    assert night.clock() == ("level 1", "12:03")
    night.do("resume")
    night.wait(0, 3)
    assert night.clock() == ("level 1", "12:00")


def test_two_people_pausing_do_not_resume_it(night):
    night.do("pause")
    with pytest.raises(Refusal, match="already paused"):
        night.do("pause")


def test_next_and_previous_start_a_level_afresh_and_stop_at_the_ends(night):
    with pytest.raises(Refusal, match="first level"):
        night.do("previous_level")
    night.wait(5)
    assert night.say("next_level") == "The clock is set to level 2"
    assert night.say("next_level") == "The clock is set to the break"
    night.do("next_level")
    with pytest.raises(Refusal, match="last level"):
        night.do("next_level")
    night.do("previous_level")
    assert night.clock() == ("break", "10:00")


def test_adding_and_taking_time(night):
    assert night.say("add_time", seconds=300) == "5:00 is added to the clock"
    assert night.clock() == ("level 1", "25:00")
    night.do("add_time", seconds=-3_000)
    assert night.clock() == ("level 2", "20:00")


def test_a_system_clock_set_back_never_adds_time(night):
    night.wait(-60)
    assert night.clock() == ("level 1", "20:00")


@pytest.mark.parametrize("kind", ["next_level", "add_time"])
def test_undo_puts_the_clock_where_it_would_have_been(night, kind):
    night.wait(5)
    mistake = night.do(kind, seconds=600)
    night.wait(0, 10)
    night.undo(mistake)
    assert night.clock() == ("level 1", "14:50")


def test_clock_changes_are_undone_last_first(night):
    first, second = night.do("next_level"), night.do("add_time", seconds=60)
    with pytest.raises(Refusal, match="later change first"):
        night.undo(first)
    night.undo(second)
    night.undo(first)
    assert night.clock() == ("level 1", "20:00")
