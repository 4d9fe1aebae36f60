from itertools import pairwise

import pytest

from poker.event.schedules import Antes, Period, preset_schedule, smallest_chip


def test_the_2004_world_series():
    assert preset_schedule("wsop2004", stack=10_000, antes=Antes.EVERY_PLAYER) == [
        Period(120, 25, 50, 0),
        Period(120, 50, 100, 0),
        Period(120, 100, 200, 0),
        Period(120, 100, 200, 25),
        Period(120, 150, 300, 50),
    ]


@pytest.mark.parametrize("preset", ["turbo", "standard", "deep"])
@pytest.mark.parametrize("stack", [1, 200, 1_500, 10_000, 25_000, 10**9])
@pytest.mark.parametrize("antes", Antes)
def test_presets_rise_and_never_more_than_double(preset, stack, antes):
    schedule = preset_schedule(preset, stack=stack, antes=antes)
    levels = [period for period in schedule if not period.is_break]
    assert (schedule[0], schedule[-1]) == (levels[0], levels[-1])
    assert len(schedule) > len(levels) == 20
    assert levels[0].big_blind <= max(2, stack / 100)
    assert all(a.big_blind < b.big_blind <= 2 * a.big_blind for a, b in pairwise(levels))
    assert all(a.ante <= b.ante for a, b in pairwise(levels))
    assert bool(levels[-1].ante) == (antes != Antes.NONE)
    assert (levels[-1].ante == levels[-1].big_blind) == (antes == Antes.BIG_BLIND)


def test_the_smallest_chip_is_what_the_remaining_levels_need():
    schedule = [Period(20, 25, 50), Period(10), Period(20, 100, 200), Period(20, 200, 400, 50)]
    assert [smallest_chip(schedule, i) for i in range(4)] == [25, 50, 50, 50]
