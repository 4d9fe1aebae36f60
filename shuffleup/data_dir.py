"""The folder that holds the database and the secret key."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

import filelock
import platformdirs

from poker.refusal import Refusal

VARIABLE = "SHUFFLEUP_DATA_DIR"
DATABASE_FILE = "shuffleup.sqlite3"
_WAIT_SECONDS = 120


def chosen() -> Path:
    name = os.environ.get(VARIABLE) or platformdirs.user_data_dir("shuffleup", appauthor=False)
    return Path(os.path.expanduser(name)).absolute()  # noqa: PTH111  (pathlib raises on "~nobody")


def prepare() -> Path:
    """Create the folder if it is missing, and check that it can be written to."""
    folder = chosen()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe = folder / secrets.token_hex(8)  # On Windows, tempfile would retry for hours.
        probe.touch()
        probe.unlink()
        secret_key(folder)
    except FileExistsError:
        raise Refusal(
            f"Cannot write to the data folder {folder}: it is not a folder. "
            "Choose another with --data-dir."
        ) from None
    except OSError as error:
        raise Refusal(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Choose another with --data-dir."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not _text_of(path):
        with setup_lock(folder):
            if not _text_of(path):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
    return _text_of(path)


@contextlib.contextmanager
def setup_lock(folder: Path) -> Iterator[None]:
    """Lock the folder, after waiting for any other process that is setting it up."""
    try:
        with filelock.FileLock(folder / "start.lock", timeout=_WAIT_SECONDS):
            yield
    except filelock.Timeout:
        raise Refusal(
            f"Another Shuffle Up is still starting in {folder}. Let it finish, and try again."
        ) from None


def _text_of(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
