"""The folder that holds the database and the secret key."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from poker.refusal import Refusal

VARIABLE = "SHUFFLEUP_DATA_DIR"
DATABASE_FILE = "shuffleup.sqlite3"
_WAIT_SECONDS = 120


def chosen() -> Path:
    name = os.environ.get(VARIABLE) or platformdirs.user_data_dir("shuffleup", appauthor=False)
    return Path(os.path.expanduser(name)).absolute()  # noqa: PTH111  (pathlib raises on "~nobody")


def prepare() -> Path:
    """Make the folder if need be, and prove that it can be written to."""
    folder = chosen()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe = folder / secrets.token_hex(8)  # On Windows, a refused tempfile tries for hours.
        probe.touch()
        probe.unlink()
        secret_key(folder)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise Refusal(
            f"Cannot write to the data folder {folder}: {cause}. Choose another with --data-dir."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not _text_of(path):
        with alone_in(folder):
            if not _text_of(path):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
    return _text_of(path)


@contextlib.contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Wait for any other process that is setting the folder up.

    SQLite's lock on an empty file works on every system, and ends with the process that holds it.
    """
    path = folder / "start.lock"
    with contextlib.ExitStack() as held:
        try:
            lock = held.enter_context(contextlib.closing(sqlite3.connect(path, _WAIT_SECONDS)))
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise Refusal(
                f"Cannot lock {path}: {error}. If another Shuffle Up is starting there, let it "
                "finish. Otherwise delete that file, and try again."
            ) from None
        yield


def _text_of(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
