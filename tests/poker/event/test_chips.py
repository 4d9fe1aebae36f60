from poker.event import chips
from poker.event.chips import Chip
from poker.event.schedules import Period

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
    assert chips.smallest(SCHEDULE, [], 3) == 50


def test_a_chip_stays_while_a_blind_is_below_the_next_one():
    schedule = [Period(20, 5, 10), BREAK, Period(20, 10, 20)]
    assert chips.colour_ups(schedule, [Chip(5), Chip(20), Chip(50)]) == {}


def test_a_blind_must_be_payable_without_change():
    odd = [Chip(20), Chip(50)]
    assert [n for n in range(10, 100, 10) if not chips.can_pay(n, odd)] == [10, 30]
