"""Restores beside a real server."""

import os
import sqlite3
from contextlib import closing

import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.pages import form_fields
from tests.platforms.nights import OLD_BACKUP
from tests.servers import Server, migrated, run

pytestmark = pytest.mark.drill


def query(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database:
        return database.execute(statement).fetchall()


def test_the_command_restores_an_old_backup_without_changing_a_servers_schema(tmp_path):
    with Server(migrated(tmp_path)) as server:
        schema = query(tmp_path, "PRAGMA schema_version")
        done = run("restore", OLD_BACKUP, "--data-dir", tmp_path)
        assert done.returncode == 0, done.stderr
        assert query(tmp_path, "PRAGMA schema_version") == schema
        assert ("Week 2",) in query(tmp_path, "SELECT name FROM tournaments_tournament")
        assert server.stop() == ""


@pytest.mark.parametrize("table", ["tournaments_command", "players_player"])
def test_a_good_backup_is_not_blamed_for_a_damaged_database(tmp_path, table):
    migrated(tmp_path)
    [(size,)] = query(tmp_path, "PRAGMA page_size")
    roots = query(tmp_path, f"SELECT rootpage FROM sqlite_master WHERE tbl_name = '{table}'")
    with (tmp_path / DATABASE_FILE).open("r+b") as file:
        for (root,) in roots:
            file.seek((root - 1) * size)
            file.write(b"\xff" * size)
    with Server(tmp_path) as server:
        server.sign_in()
        url = f"{server.url}/backups"
        fields, files = form_fields(server.http.get(url).text), {"backup": OLD_BACKUP.read_bytes()}
        page = server.http.post(url, data=fields, files=files, follow_redirects=True).text
    assert ("present database is damaged" in page, "restore FILE" in page) == (True, True)


def test_an_upload_that_was_never_restored_goes_at_a_later_start(tmp_path):
    (uploads := migrated(tmp_path) / "backups/uploaded").mkdir(parents=True)
    for name in ("old.zip", "new.zip"):
        (uploads / name).touch()
    os.utime(uploads / "old.zip", (0, 0))
    with Server(tmp_path):
        assert [path.name for path in uploads.iterdir()] == ["new.zip"]
