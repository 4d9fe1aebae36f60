"""Detect a corrupt SQLite database, and move it aside so that a backup can be restored."""

import contextlib
import sqlite3
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from common import command_line
from poker.refusal import Refusal
from records.backups import backup_files

_SUFFIXES = ("", "-wal", "-shm", "-journal")
# These mean that the file could not be accessed, and not that it is corrupt.
_ACCESS_ERRORS = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL),
)


def is_found() -> bool:
    """Return whether the database is a corrupt SQLite file."""
    if connection.vendor != "sqlite" or not _database().is_file():
        return False
    if not _database().stat().st_size:
        return True  # Opening an empty file would delete its write-ahead log.
    try:
        # Read-only, since closing a writer folds the log into the file.
        reader = sqlite3.connect(f"{_database().as_uri()}?mode=ro", uri=True)
        with contextlib.closing(reader):
            if reader.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return True
            deque(reader.iterdump(), maxlen=0)  # That check passes text that is not UTF-8.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF not in _ACCESS_ERRORS
    return False


def refuse_if_found() -> None:
    """A damaged database cannot be restored over while it is served, so say what to do."""
    if is_found():
        command = command_line.typed("restore FILE", settings.DATA_DIR)
        raise Refusal(
            "The present database is damaged, so it cannot be replaced while it is in use. "
            f"Stop Shuffle Up, and run this in {command_line.TERMINAL}, with the backup's path in "
            f"place of FILE: {command}"
        )


@contextlib.contextmanager
def set_aside() -> Iterator[Path]:
    """Move the database's files to a new folder and yield it. On an error, move them back."""
    aside = backup_files.folder() / f"{timezone.now():%Y%m%d-%H%M%S-%f}-damaged"
    files = [Path(f"{_database()}{suffix}") for suffix in _SUFFIXES]
    connection.close()
    with contextlib.ExitStack() as undo:
        try:
            aside.mkdir(mode=0o700, parents=True)
            undo.callback(aside.rmdir)
            for file in filter(Path.exists, files):
                undo.callback(file.rename(aside / file.name).replace, file)
        except OSError as error:
            raise Refusal(
                f"Cannot move the damaged database into {aside.parent}: {error.strerror}. "
                "Stop the server, or restore into a new folder with --data-dir."
            ) from None
        for fresh in files:
            undo.callback(fresh.unlink, missing_ok=True)
        undo.callback(connection.close)
        yield aside
        undo.pop_all()


def _database() -> Path:
    return Path(connection.settings_dict["NAME"]).absolute()
