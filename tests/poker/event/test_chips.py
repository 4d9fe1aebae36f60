import pytest

from poker.event import chips
from poker.event.chips import Chip
from poker.event.schedules import PRESETS, Antes, Period, preset_schedule

SET = [Chip(25, "green"), Chip(100, "black"), Chip(500, "purple"), Chip(1_000, "yellow")]
BREAK = Period(10)
SCHEDULE = [
    *(Period(20, 25, 50), BREAK),
    *(Period(20, 100, 200), Period(20, 150, 300), BREAK),
    *(Period(20, 200, 400), BREAK),
    Period(20, 1_000, 2_000),
]


def test_a_chip_leaves_in_the_first_break_after_which_no_level_needs_it():
    assert chips.colour_up_words(SCHEDULE, SET) == {
        4: "Colour up the green 25s",
        6: "Colour up the black 100s and purple 500s",
    }
    assert [chips.smallest(SCHEDULE, SET, at) for at in (0, 3, 5, 7)] == [25, 25, 100, 1_000]


def test_with_no_chip_set_no_colour_is_guessed():
    assert chips.colour_up_words(SCHEDULE, [])[4] == "Colour up chips under 100"
    assert [chips.smallest(SCHEDULE, [], at) for at in (0, 3, 5, 7)] == [25, 25, 100, 1_000]


@pytest.mark.parametrize("stack", [1_500, 3_000, 5_000, 10_000, 50_000])
@pytest.mark.parametrize("preset", PRESETS)
def test_pots_are_divided_in_the_chip_that_the_list_of_levels_leaves_in_play(preset, stack):
    schedule = preset_schedule(preset, stack=stack, antes=Antes.NONE)
    announced = chips.colour_up_words(schedule, [])
    least = chips.in_use(schedule, [])[0].value
    for position in range(len(schedule)):
        if position in announced:
            least = int(announced[position].split()[-1].replace(",", ""))
        assert chips.smallest(schedule, [], position) == least


def test_with_no_chip_set_the_chips_that_are_assumed_can_pay_the_blinds():
    assert chips.on_the_tables([Period(20, 30, 60), Period(20, 60, 120)], [], 0)[0].value == 5


def test_a_later_level_that_the_set_cannot_pay_does_not_shrink_the_chip_now():
    schedule = [Period(20, 25, 50), Period(20, 50, 100, 10)]
    assert [chips.smallest(schedule, SET, at) for at in (0, 1)] == [25, 5]


def test_a_chip_stays_while_a_blind_is_below_the_next_one():
    schedule = [Period(20, 5, 10), BREAK, Period(20, 10, 20)]
    assert chips.colour_ups(schedule, [Chip(5), Chip(20), Chip(50)]) == {}


def test_a_blind_must_be_payable_without_change():
    odd = [Chip(20), Chip(50)]
    assert [n for n in range(10, 100, 10) if not chips.can_pay(n, odd)] == [10, 30]
