"""A system clock that is changed in the middle of a level."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.drills.waiting import first, showing
from tests.servers import SKIPPING, Server, migrated
from tests.services import eventually

pytestmark = pytest.mark.drill


def test_setting_the_system_clock_back_does_not_lengthen_the_level(tmp_path):
    """Both web processes see the jump, and it must be made good only once."""

    def level_ends(snapshot):
        return (snapshot["clock"]["at"] + snapshot["clock"]["remaining"]) / 1000

    with (
        Server(migrated(tmp_path), "demo", program=SKIPPING) as server,
        Server(tmp_path, program=SKIPPING),
        server.stream() as snapshots,
    ):
        answer = server.do("penalise", entry=server.state()["entries"][0]["id"], rule=1)
        shown, before = showing(snapshots, answer), server.state()
        server.skip(-3600)
        mended = first(snapshots, lambda snapshot: snapshot["sequence"] > shown["sequence"])
        assert level_ends(mended) == pytest.approx(level_ends(shown) - 3600, abs=60)

        left = server.state()["clock"]["remaining_ms"]
        eventually(lambda: server.state()["clock"]["remaining_ms"] < left - 1_000)
        after = server.state()
        assert after["clock"]["level"] == before["clock"]["level"]
        assert after["clock"]["remaining_ms"] < before["clock"]["remaining_ms"]
        assert after["penalties"][0]["remaining_ms"] < before["penalties"][0]["remaining_ms"]
        assert server.do("pause")["command"] == mended["sequence"] + 1


def test_a_clock_command_straight_after_the_jump_finds_the_level_as_it_was(tmp_path):
    def jump_and_do(kind):
        server.skip(-3600)
        jumps.append(server.do(kind))
        # The jump has been dealt with once the log has it, before the command or after.
        eventually(lambda: log().count("clock went back") == len(jumps))
        return server.state()["clock"]

    def log():
        return server.http.get(f"{server.url}/t/{server.code}/console/log").text

    with Server(migrated(tmp_path), "demo", program=SKIPPING) as server:
        server.sign_in()
        before, jumps = server.state()["clock"], []
        paused, resumed = jump_and_do("pause"), jump_and_do("resume")
    assert before["level"] == paused["level"] == resumed["level"]
    assert before["remaining_ms"] >= paused["remaining_ms"] >= resumed["remaining_ms"]


@pytest.mark.parametrize("day", [(3, 29), (10, 25)], ids=["spring", "autumn"])
def test_a_change_of_daylight_saving_time_changes_nothing(make_night, time_machine, day):
    athens, change = ZoneInfo("Europe/Athens"), datetime(2026, *day, 1, tzinfo=UTC)
    start, later = (change + timedelta(minutes=minutes) for minutes in (-5, 2))
    assert start.astimezone(athens).utcoffset() != later.astimezone(athens).utcoffset()
    night = make_night(start=False, time_zone=athens.key)
    time_machine.move_to(start.astimezone(athens), tick=False)  # It sets the system's zone too.
    night.do("start")
    night.do("penalise", "Ann", rule=1, penalty="10 minutes")

    time_machine.move_to(later.astimezone(athens))
    assert night.clock() == ("level 1", "13:00")
    assert night.state()["penalties"][0]["remaining_ms"] == 3 * 60_000
    night.wait(13)
    assert night.clock() == ("level 2", "20:00")
