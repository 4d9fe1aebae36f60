"""What must still hold after a fault."""

import contextlib
import sqlite3

from shuffleup.data_dir import DATABASE_FILE

REBUY = 20_00


def assert_intact(server):
    with contextlib.closing(sqlite3.connect(server.data_dir / DATABASE_FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
