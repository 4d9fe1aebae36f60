"""Jobs in a club, on a real Celery worker and real Celery beat."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from datetime import UTC, datetime

import pytest

from tests.drills.clubs import (
    stopped,
)
from tests.pages import words
from tests.saves import REBUY_NIGHT, save
from tests.servers import ROOT, Server, environment, run
from tests.services import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.drill


CELERY = (sys.executable, "-m", "celery", "-A", "shuffleup")


# Beat keeps in a file when it last sent each task. This writes one from an earlier time.
_BACKDATE = """
import datetime, sys
from celery.beat import PersistentScheduler
from shuffleup.celery import app

scheduler = PersistentScheduler(app, schedule_filename=app.conf.beat_schedule_filename)
for entry in scheduler.schedule.values():
    entry.last_run_at = app.now() - datetime.timedelta(hours=float(sys.argv[1]))
scheduler.close()
"""


@pytest.fixture
def club(database, redis, tmp_path):
    """In a time zone where it is about noon, so that 05:00 cannot come during a drill."""
    zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    with Server(tmp_path, "demo", CELERY_BROKER_URL=redis.url, TZ=zone, **database) as server:
        server.sign_in()
        yield server


@pytest.fixture
def sql(postgres, database):
    return lambda statement: postgres.sql(statement, database["DATABASE_URL"])


@contextlib.contextmanager
def celery(club, *arguments):
    """The end of the block kills it outright, with its children."""
    variables = environment(SHUFFLEUP_DATA_DIR=str(club.data_dir), **club.variables)
    process = subprocess.Popen([*CELERY, *arguments], cwd=ROOT, env=variables, process_group=0)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait(PATIENCE_SECONDS)


def worker(club):
    return celery(club, "worker", "--concurrency", "1", "--without-mingle", "--without-gossip")


def beat(club, *, hours_since_it_ran):
    variables = {"SHUFFLEUP_DATA_DIR": str(club.data_dir), **club.variables}
    done = run("-c", _BACKDATE, hours_since_it_ran, program=[sys.executable], **variables)
    assert done.returncode == 0, done.stderr
    return celery(club, "beat")


def page(club, path):
    return words(club.http.get(club.url + path))


def backups(club, reason):
    return list(club.data_dir.glob(f"backups/*-{reason}.zip"))


def test_jobs_outlast_a_missing_worker_and_broker_and_fail_visibly(club, redis):
    """The end of a tournament queues a backup, so each new ending is a new job."""

    def finish_again():
        club.do("undo", command=ending["command"])
        assert club.state()["status"] == "running"
        return club.do("bust", entry=others[-1])

    _, *others = (entry["id"] for entry in club.state()["entries"])
    for entry in others:
        ending = club.do("bust", entry=entry)
    assert club.state()["status"] == "finished"
    assert "Waiting to start" in page(club, "/jobs/1")
    assert not backups(club, "tournament")

    with worker(club):
        eventually(lambda: "Finished" in page(club, "/jobs/1"))
        assert len(backups(club, "tournament")) == 1

        with stopped(redis):
            ending = finish_again()
            eventually(lambda: club.has_logged("Could not start job 2"))
            assert "Waiting to start" in page(club, "/jobs/2")
        with beat(club, hours_since_it_ran=1):
            eventually(lambda: "Finished" in page(club, "/jobs/2"))
        assert (len(backups(club, "tournament")), backups(club, "night")) == (2, [])

        shutil.rmtree(club.data_dir / "backups")
        (club.data_dir / "backups").write_text("in the way")
        finish_again()
        eventually(lambda: "Something went wrong" in page(club, "/jobs/3"))
        assert "Something went wrong" in page(club, "/backups")


def test_beat_backs_up_and_prunes_once_the_night_has_passed(club, sql):
    def counts():
        tables = ("django_session", "tournaments_signinlink")
        return [int(sql(f"SELECT count(*) FROM {table}")) for table in tables]

    lasting = counts()
    sql("INSERT INTO django_session VALUES ('expired', '', now() - interval '1 hour')")
    sql(
        "INSERT INTO tournaments_signinlink (user_id, digest, landing, expires_at)"
        " SELECT id, 'expired', '/', now() - interval '1 hour' FROM auth_user"
    )
    for days in (31, 29):
        sql(
            "INSERT INTO tournaments_job (kind, arguments, status, total, report, failure,"
            " touched_at) VALUES ('mail', '{}', 'done', 0, '{}', '',"
            f" now() - '{days} days'::interval)"
        )
    folder = club.data_dir / "backups"
    folder.mkdir()
    earlier = [folder / f"200001{day:02}-050000-000000-night.zip" for day in range(1, 21)]
    abandoned, under_way = folder / "abandoned.partial", folder / "under-way.partial"
    for path in (*earlier, abandoned, under_way):
        path.touch()
    os.utime(abandoned, (0, 0))

    with worker(club), beat(club, hours_since_it_ran=24):
        eventually(lambda: "Finished" in page(club, "/jobs/3"))
    *kept, newest = sorted(backups(club, "night"))
    assert kept == earlier[1:]
    assert list(folder.glob("*.partial")) == [under_way]
    with zipfile.ZipFile(newest) as archive:
        assert club.code.encode() in archive.read("rows.jsonl")
    assert sql("SELECT id FROM tournaments_job ORDER BY id").split() == ["2", "3"]
    assert counts() == lasting == [1, 1]


def test_an_import_whose_worker_is_killed_finishes_later_with_nothing_doubled(club, database, sql):
    import psycopg

    def imported():
        return int(sql("SELECT count(*) FROM tournaments_tournament WHERE status = 'finished'"))

    nights = [save(REBUY_NIGHT, start=-day * 24 * 60, title=f"Night {day}") for day in range(30)]
    club.submit("/move-in", [("saves", ("night.tdt", night)) for night in nights], currency="USD")

    # The last step for a save is to delete its upload. The lock holds the worker just short of it.
    with psycopg.connect(database["DATABASE_URL"]) as obstacle:
        obstacle.execute("SELECT FROM tournaments_upload WHERE id = 13 FOR UPDATE")
        with worker(club):
            eventually(lambda: sql("SELECT pid FROM pg_locks WHERE NOT granted"))
    assert imported() == 12
    assert "12 of 30. You may leave" in page(club, "/jobs/1")
    assert club.post("pause").status_code == 200

    sql("UPDATE tournaments_job SET touched_at = touched_at - interval '10 minutes'")
    with worker(club), beat(club, hours_since_it_ran=1):
        eventually(lambda: "Finished" in page(club, "/jobs/1"))
    report = page(club, "/jobs/1")
    assert "Finished. 30 of 30." in report
    assert sorted(map(int, re.findall(r"Night (\d+),", report))) == list(range(30))
    assert imported() == 30
    assert sql("SELECT count(*) FROM players_entry") == str(18 + 30 * 4)
    assert sql("SELECT count(*) FROM tournaments_upload") == "0"
