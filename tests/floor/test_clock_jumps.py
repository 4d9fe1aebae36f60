"""The moments between the system clock being set back and the levels following it."""

import pytest

from common import system_clock
from floor import clock_jumps
from poker.refusal import Refusal
from tests.pages import form_fields, words


@pytest.fixture(autouse=True)
def _unwatched_afterwards(monkeypatch):
    monkeypatch.setattr(system_clock, "_last", None)


def test_a_command_that_the_jump_overtakes_is_refused_and_can_be_sent_again(night):
    night.wait(5)
    clock_jumps.check()
    night.wait(-60)
    with pytest.raises(Refusal, match="clock has just been changed"):
        night.do("pause")
    clock_jumps.check()
    night.do("pause")
    # The test's clock stands still, so the real seconds between two looks count as lost too.
    assert night.state()["clock"]["remaining_ms"] == pytest.approx(15 * 60_000, abs=60_000)


def test_a_form_that_the_jump_overtakes_is_refused_too(night, director):
    path = f"/t/{night.code}/levels"
    fields = form_fields(director.get(path).text)
    before = night.tournament.sequence
    clock_jumps.check()
    night.wait(-60)
    assert "clock has just been changed" in words(director.post(path, fields))
    assert night.tournament.sequence == before
    clock_jumps.check()
    assert director.post(path, fields).status_code == 302


@pytest.mark.parametrize("has_started", [True, False])
def test_a_process_that_looks_late_does_not_move_the_level_again(make_night, has_started):
    night = make_night(start=has_started)
    clock_jumps.check()
    wall, steady = system_clock._last
    night.wait(-60)
    clock_jumps.check()
    if not has_started:
        night.do("start")
    night.wait(1)
    before = night.clock()

    system_clock.accept(system_clock.Reading(wall, steady - 60))
    clock_jumps.check()
    assert night.clock() == before
