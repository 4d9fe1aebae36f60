"""Backups, through the real commands."""

import hashlib
import json
import shutil
import sqlite3
import stat
import sys
import threading
import time
import zipfile
from contextlib import closing

import pytest

from records.backups import backup_files
from tests.servers import ROOT, Server, migrated, run


def rows(path):
    with zipfile.ZipFile(path) as archive:
        return archive.read("rows.jsonl")


def respun(source, target, change_rows=lambda rows: rows, **manifest):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | manifest))
        new.writestr("rows.jsonl", change_rows(old.read("rows.jsonl")))
    return target


def whole_database(data):
    """As one file, with its log folded in."""
    with closing(sqlite3.connect(data / "shuffleup.sqlite3")) as database:
        return database.serialize()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A finished night's folder, a backup from the thick of it, and its results."""
    folder = tmp_path_factory.mktemp("played")
    with Server(migrated(folder / "data"), "demo") as server:
        entries, stop = [entry["id"] for entry in server.state()["entries"]], threading.Event()
        server.do("penalise", entry=entries[0], rule=1, note="Ünïcode ♠")
        server.do("invite", name="Zoë Guest", reply="reserve")

        def rebuy():
            while not stop.is_set():
                server.do("rebuy", entry=entries[1])

        (busy := threading.Thread(target=rebuy)).start()
        during = run("backup", folder / "during.zip", "--data-dir", folder / "data")
        stop.set()
        busy.join()
        assert during.returncode == 0, during.stderr
        for entry in entries[1:]:
            server.do("bust", entry=entry, by=[entries[0]])
        while not list(folder.glob("data/backups/*-tournament.zip")):
            assert server.process.poll() is None
            time.sleep(0.05)
        server.sign_in()
        (folder / "download.zip").write_bytes(server.http.get(f"{server.url}/backups/new").content)
        return (
            folder,
            server.code,
            server.state(),
            server.http.get(f"{server.url}/t/{server.code}/results.csv").text,
        )


@pytest.mark.drill
class TestRestoring:
    def test_it_gives_identical_results_and_first_saves_what_was_there(self, played, tmp_path):
        folder, code, state, results = played
        with Server(migrated(tmp_path), "demo") as server:
            done = run("restore", folder / "download.zip", "--data-dir", tmp_path)
            assert done.returncode == 0, done.stderr
            (saved,) = tmp_path.glob("backups/*-restore.zip")
            assert server.code.encode() in rows(saved)
            assert sys.platform == "win32" or stat.S_IMODE(saved.stat().st_mode) == 0o600
            server.code = code
            assert server.state() == state
            assert server.http.get(f"{server.url}/t/{code}/results.csv").text == results
            run("backup", tmp_path / "again.zip", "--data-dir", tmp_path)
            assert rows(tmp_path / "again.zip") == rows(folder / "download.zip")
            with server.stream() as snapshots:
                server.do("undo", command=next(snapshots)["sequence"])
            assert server.state()["status"] == "running"
            assert server.do("invite", name="zoe guest")["message"] == "Zoë Guest is a reserve"

    def test_one_made_during_play_is_of_one_moment(self, played):
        lines = rows(played[0] / "during.zip").splitlines()
        commands, purchases = (
            sum(b'"rebuy",' + after in line for line in lines) for after in (b'{"entry"', b"2000,")
        )
        assert commands == purchases > 0

    def test_a_damaged_or_newer_one_is_refused_with_the_reason(self, played, tmp_path):
        good, data = (
            played[0] / "download.zip",
            shutil.copytree(played[0] / "data", tmp_path / "data"),
        )
        (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:-200])
        orphaned = rows(good).replace(b'{"model":"players.Player"', b'{"model":"players.Nobody"')
        digest = hashlib.sha256(orphaned).hexdigest()
        for path, message in (
            (tmp_path / "cut.zip", "is damaged"),
            (respun(good, tmp_path / "a.zip", lambda rows: rows[:-9]), "checksum"),
            (
                respun(good, tmp_path / "b.zip", lambda _: orphaned, sha256=digest),
                "The data is as it was",
            ),
            (respun(good, tmp_path / "c.zip", format=2), "newer Shuffle Up"),
            (
                respun(good, tmp_path / "d.zip", migrations=[["players", "0999_x"]]),
                "newer Shuffle Up",
            ),
        ):
            done = run("restore", path, "--data-dir", data)
            assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
            assert message in done.stderr
        with closing(sqlite3.connect(data / "shuffleup.sqlite3")) as database:
            assert database.execute("SELECT count(*) FROM players_result").fetchone() == (18,)

    @pytest.mark.parametrize(
        "spoil",
        [
            lambda whole: whole[: len(whole) // 2],
            lambda whole: b"",
            lambda whole: b"not a database" + whole[14:],
            lambda whole: whole.replace("Ünïcode".encode(), b"\xff" * 9),
        ],
        ids=["truncated", "emptied", "header", "text"],
    )
    def test_a_damaged_database_is_moved_aside(self, played, tmp_path, spoil):
        good, database = played[0] / "download.zip", tmp_path / "shuffleup.sqlite3"
        database.write_bytes(spoilt := spoil(whole_database(played[0] / "data")))
        done = run("restore", good, "--data-dir", tmp_path)
        assert done.returncode == 0, done.stderr
        (aside,) = tmp_path.glob("backups/*")
        assert f"was damaged. Its files have been moved to {aside}" in done.stdout
        assert (aside / database.name).read_bytes() == spoilt
        with closing(sqlite3.connect(database)) as restored:
            assert restored.execute("SELECT count(*) FROM players_result").fetchone() == (18,)

    def test_a_damaged_database_stays_put_if_the_archive_is_damaged_too(self, played, tmp_path):
        good, database = played[0] / "download.zip", tmp_path / "shuffleup.sqlite3"
        database.write_bytes(spoilt := whole_database(played[0] / "data")[:20_000])
        orphaned = rows(good).replace(b'"players.Player"', b'"players.Nobody"')
        digest = hashlib.sha256(orphaned).hexdigest()
        bad = respun(good, tmp_path / "bad.zip", lambda _: orphaned, sha256=digest)
        assert "The data is as it was" in run("restore", bad, "--data-dir", tmp_path).stderr
        assert (database.read_bytes(), list(tmp_path.glob("backups/*"))) == (spoilt, [])
        assert "shuffleup restore FILE" in run("token", "--data-dir", tmp_path).stderr

    def test_an_upgrade_is_backed_up_first_and_an_older_archive_is_migrated(self, played, tmp_path):
        product = tmp_path / "product"
        shutil.copytree(ROOT / "players", product / "players")
        last = max(path.stem for path in (product / "players/migrations").glob("0*.py"))
        (product / "players/migrations/9000_later.py").write_text(LATER % last)
        data, later = (
            shutil.copytree(played[0] / "data", tmp_path / "data"),
            {"cwd": product, "PYTHONPATH": str(ROOT)},
        )
        assert run("token", "--data-dir", data, **later).returncode == 0
        (before,) = data.glob("backups/*-upgrade.zip")
        assert "newer Shuffle Up" in run("token", "--data-dir", data).stderr
        done = run("restore", before, "--data-dir", data, **later)
        assert done.returncode == 0, done.stderr
        with closing(sqlite3.connect(data / "shuffleup.sqlite3")) as database:
            assert database.execute(
                "SELECT count(*) FROM players_player WHERE rank = 7"
            ).fetchone() == (19,)  # The demo's 18 players, and a guest.


LATER = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("players", "%s")]
    operations = [migrations.AddField("player", "rank", models.IntegerField(default=7))]
"""


def test_backing_up_nothing_is_refused(tmp_path):
    assert (
        "There is no data in"
        in run("backup", tmp_path / "a.zip", "--data-dir", tmp_path / "typo").stderr
    )


def test_old_ones_are_pruned_for_each_reason_apart(night, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    upgrade, made = backup_files.keep("upgrade"), []
    for _ in range(22):
        night.wait(1)
        made.append(backup_files.keep("tournament"))
    assert backup_files.kept() == [*made[:1:-1], upgrade]
