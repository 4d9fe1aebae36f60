"""A disk with no room, which a limit on the size of the server's files stands in for."""

import contextlib
import io
import sys
import zipfile

import httpx
import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.drills.books import REBUY, assert_intact
from tests.drills.clubs import (
    only_on_linux,
)
from tests.drills.waiting import first, showing
from tests.pages import words
from tests.saves import REBUY_NIGHT, save
from tests.servers import run
from tests.services import PATIENCE_SECONDS, eventually

pytestmark = [pytest.mark.drill, only_on_linux]


def limited_to(most):
    """`shuffleup`, unable to write beyond this many bytes of any file."""
    script = (
        "from resource import *;"
        f"setrlimit(RLIMIT_FSIZE, ({most}, getrlimit(RLIMIT_FSIZE)[1]));"
        "from shuffleup.cli import main; main()"
    )
    return [sys.executable, "-B", "-c", script]


@contextlib.contextmanager
def no_room(server):
    import resource

    roomy = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)


def test_a_full_disk_refuses_clearly_and_harms_nothing(laptop):
    import resource

    pid, entry = laptop.process.pid, laptop.state()["entries"][0]["id"]
    laptop.do("pause")
    before, roomy = laptop.state(), resource.prlimit(pid, resource.RLIMIT_FSIZE)
    # Room for the first page of a command, so that its write is torn.
    most = (laptop.data_dir / f"{DATABASE_FILE}-wal").stat().st_size + 5_000

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, roomy[1]))
    refused = laptop.post("rebuy", "again", entry=entry)
    assert refused.status_code == 422
    assert "Nothing was saved: the server's disk is full" in refused.json()["error"]
    assert laptop.state() == before
    assert laptop.http.get(laptop.links["TV"]).status_code == 200
    with laptop.stream() as snapshots:
        assert not first(snapshots)["clock"]["running"]
        resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)
        showing(snapshots, laptop.do("rebuy", key="again", entry=entry))
    after = laptop.state()
    assert after["prize_pool"] == before["prize_pool"] + REBUY

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
    assert laptop.post("bust", entry=entry).status_code == 422
    laptop.kill()
    laptop.start()
    assert laptop.state() == after
    assert_intact(laptop)


def test_it_starts_on_a_full_disk_and_serves_the_screens(laptop):
    import resource

    laptop.do("pause")
    before = laptop.state()
    laptop.kill()
    most = (laptop.data_dir / f"{DATABASE_FILE}-wal").stat().st_size
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    laptop.program = limited_to(most)
    laptop.start()
    assert "disk is full" in laptop.banner
    assert laptop.state() == before
    with laptop.stream() as snapshots:
        assert not first(snapshots)["clock"]["running"]
        assert laptop.post("resume").status_code == 422
        resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, roomy)
        assert showing(snapshots, laptop.do("resume"))["clock"]["running"]


def test_links_are_refused_clearly_and_a_backup_can_still_be_downloaded(laptop):
    laptop.sign_in()
    with no_room(laptop), httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS) as newcomer:
        for browser in (newcomer, laptop.http):
            refused = browser.get(laptop.links["Dealer"])
            assert refused.status_code == 503
            assert "its disk is full" in words(refused)
        backup = laptop.http.get(f"{laptop.url}/backups/new").raise_for_status()
    with zipfile.ZipFile(io.BytesIO(backup.content)) as archive:
        assert laptop.code.encode() in archive.read("rows.jsonl")
    assert laptop.http.get(laptop.links["Dealer"], follow_redirects=True).status_code == 200
    assert "Traceback" not in laptop.stop()


def test_an_import_that_runs_out_of_room_says_so_once_there_is_room_to(laptop):
    def report():
        return words(laptop.http.get(f"{laptop.url}/jobs/1"))

    nights = [save(REBUY_NIGHT, start=-day * 24 * 60) for day in range(900)]
    laptop.submit("/move-in", [("saves", ("night.tdt", night)) for night in nights], currency="USD")
    eventually(lambda: "4 players" in report())
    with no_room(laptop):
        eventually(lambda: laptop.has_logged("Job 1 waits"))
    eventually(lambda: "the server's disk is full" in report())
    assert_intact(laptop)


def test_the_command_line_names_the_disk(laptop):
    def complaint():
        done = run("token", "--data-dir", laptop.data_dir, program=limited_to(0))
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        return done.stderr

    assert "the server's disk is full" in complaint()
    laptop.stop()
    # Whoever closes SQLite last removes its log, and opening it again has to write a new one.
    assert_intact(laptop)
    assert "Its disk may be full" in complaint()
