"""A new house takes its time zone and money from the computer, and an old one from its nights."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.pages import words
from tests.servers import Server, migrated, run
from tournaments import locality

RELEASE = Path(__file__).parent.parent / "releases" / "0.1"
# The product, on a computer with no TZ whose /etc is in the folder that ROOT names.
ON_ANOTHER_COMPUTER = """
import functools, os, runpy, tzlocal.unix as zones
os.environ.pop("TZ", None)
zones._get_localzone_name = functools.partial(zones._get_localzone_name, os.environ["ROOT"])
runpy.run_module("shuffleup", run_name="__main__")
"""


def new_tournament(server):
    server.sign_in()
    return words(server.http.get(f"{server.url}/new"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps its time zone in the registry")
class TestTheComputersZone:
    @pytest.mark.parametrize(
        ("zone", "line"),
        [
            ("Europe/Berlin", "Europe/Berlin time · EUR · 1.234,50"),
            ("America/Los_Angeles", "America/Los Angeles time · USD · 1,234.50"),
        ],
    )
    def test_from_the_environment(self, tmp_path, zone, line):
        with Server(migrated(tmp_path), TZ=zone) as server:
            assert line in new_tournament(server)

    def test_from_etc_localtime_alone(self, tmp_path):
        zone = tmp_path / "zoneinfo" / "Europe" / "Zurich"
        for folder in (zone.parent, tmp_path / "etc"):
            folder.mkdir(parents=True)
        zone.touch()
        (tmp_path / "etc" / "localtime").symlink_to(zone)
        program = (sys.executable, "-c", ON_ANOTHER_COMPUTER)
        with Server(migrated(tmp_path / "data"), program=program, ROOT=str(tmp_path)) as server:
            assert "Europe/Zurich time · CHF · 1’234.50" in new_tournament(server)


@pytest.mark.parametrize(
    ("zone", "currency", "locale"),
    [
        ("Europe/London", "GBP", "en"),
        ("Europe/Paris", "EUR", "fr"),
        ("Europe/Oslo", "NOK", "fr"),
        ("Europe/Amsterdam", "EUR", "de"),
        ("Europe/Kyiv", "UAH", "fr"),
        ("Asia/Kolkata", "INR", "en"),
        ("Asia/Calcutta", "INR", "en"),
        ("America/Toronto", "CAD", "en"),
        ("America/Argentina/Buenos_Aires", "ARS", "de"),
        ("US/Pacific", "USD", "en"),
        ("Etc/UTC", "USD", "en"),
    ],
)
def test_the_money_follows_from_the_zone(zone, currency, locale):
    assert locality.usual_in(zone) == {"time_zone": zone, "currency": currency, "locale": locale}


@pytest.mark.parametrize("way", ["folder", "backup"])
@pytest.mark.drill
def test_an_earlier_releases_data_fills_the_house_from_its_newest_night(tmp_path, way):
    if way == "folder":
        shutil.copy(RELEASE / DATABASE_FILE, tmp_path)
        done = run("token", "--data-dir", tmp_path, TZ="Asia/Tokyo")
    else:
        done = run("restore", RELEASE / "backup.zip", "--data-dir", tmp_path, TZ="Asia/Tokyo")
    assert done.returncode == 0, done.stderr
    columns = "time_zone, currency, locale, chip_set, club_name, logo_id, theme, keeps_cash_box"
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
        newest, *expected = database.execute(
            f"SELECT id, {columns} FROM tournaments_tournament ORDER BY created_at DESC, id DESC"
        ).fetchone()
        rules = "SELECT count(*) FROM tournaments_rule WHERE tournament_id = ? AND NOT retired"
        expected += database.execute(rules, [newest]).fetchone()
        houses = database.execute(
            f"SELECT {columns}, json_array_length(rules) FROM tournaments_house"
        )
        assert houses.fetchall() == [tuple(expected)]
