"""The folder that holds the database and the secret key."""

import os
import secrets
from pathlib import Path

import platformdirs

from poker.refusal import Refusal

VARIABLE = "SHUFFLEUP_DATA_DIR"
DATABASE_FILE = "shuffleup.sqlite3"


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
    if not path.exists() or not path.read_text().strip():
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
