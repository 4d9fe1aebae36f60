"""What open screens are sent when a backup is restored under them."""

import json

import pytest

from players.models import Player
from records.backups import backup_files
from tests.screens.access.streams import Stream
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db(transaction=True)
SCREENS = ("live", "live/players", "console/live/floor", "table/1/live")


@pytest.fixture(autouse=True)
def _a_folder_of_its_own(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def open_screens(client, night):
    return [Stream(client, f"/t/{night.code}/{page}") for page in SCREENS]


def shown(streams):
    return [json.loads(stream.latest()) for stream in streams]


@pytest.mark.parametrize("further_taps", [0, 1], ids=["equal sequence", "higher sequence"])
def test_the_same_night_played_another_way_is_followed(night, director, further_taps):
    night.tap("deal")
    start = backup_files.keep("night")
    night.do("pause")
    for _ in range(further_taps):
        night.play("Di call")
    night.wait(1)
    paused = backup_files.keep("night")
    backup_files.restore(start)
    night.do("next_level")
    streams = open_screens(director, night)
    before = shown(streams)
    night.wait(1)
    backup_files.restore(paused)
    after = shown(streams)
    assert after == shown(open_screens(director, night))
    assert [snapshot["clock"]["running"] for snapshot in after] == [False] * len(SCREENS)
    assert after[0]["sequence"] == before[0]["sequence"] + further_taps
    assert after[0]["restored"] != before[0]["restored"]


def test_so_is_a_change_that_no_command_made(night, director):
    saved = backup_files.keep("night")
    Player.objects.filter(name="Ann").update(name="Annabel")
    stream = Stream(director, f"/t/{night.code}/live/players")
    assert b"Annabel" in stream.latest()
    backup_files.restore(saved)
    assert b"Annabel" not in stream.latest()


def test_another_tournament_with_that_id_is_never_shown(night, director):
    Tournament.objects.update(code="OTHER", name="Another folder's")
    elsewhere = backup_files.keep("night")
    Tournament.objects.update(code=night.code)
    streams = open_screens(director, night)
    backup_files.restore(elsewhere)
    assert [stream.latest() for stream in streams] == [None] * len(SCREENS)
    assert Stream(director, "/t/OTHER/live").latest()
