"""Save, list and restore backup files, both automatic and requested ones."""

import contextlib
import os
import secrets
import tempfile
from datetime import datetime
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.db import Error
from django.utils import timezone
from django.utils.text import slugify

from poker.refusal import Refusal
from records.backups import archive
from tournaments.models.jobs import BackupReason

REASONS = {
    "tournament": "After a tournament",
    "night": "Nightly",
    "upgrade": "Before an upgrade",
    "restore": "Before a restore",
    "deletion": "Before a deletion",
}
_KEPT_PER_REASON = 20
_MOST_IN_MEMORY = 20_000_000
LOAD_ERRORS = (Error, LookupError, ValueError, TypeError, FieldDoesNotExist, ValidationError)


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept() -> list[Path]:
    """Return the automatic backups, newest first."""
    return sorted(folder().glob("*.zip"), reverse=True)


def save(path: Path, *, tournament: str = "") -> None:
    """Write a backup atomically. Only its owner can read it, as it holds links and passwords."""
    partial = path.parent / f"{secrets.token_hex(8)}.partial"
    try:
        partial.touch(mode=0o600, exist_ok=False)  # On Windows, a refused tempfile tries for hours.
        try:
            with partial.open("wb") as file:
                archive.write(file, tournament=tournament)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write the backup {path}: {error.strerror}.") from None
    except (Error, ValueError) as error:
        raise Refusal(
            f"Cannot read the database to back it up: {str(error).strip()}. "
            "If it is damaged, restore a backup, into a new folder if need be."
        ) from None


def for_download() -> IO[bytes]:
    """Return a new backup, held in memory if it fits so that it works when the disk is full."""
    file = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115  (the caller closes it)
    try:
        archive.write(file)
        file.seek(0)
    except OSError as error:
        with contextlib.suppress(OSError):
            file.close()
        raise Refusal(f"Cannot write the backup: {error.strerror}.") from None
    return file


def reason_for(path: Path) -> str:
    return REASONS.get(path.stem.rpartition("-")[2], path.stem)


def keep(reason: BackupReason, tournament: str = "", *, sparing: Path | None = None) -> Path:
    """Save an automatic backup, and delete the oldest ones that were made for the same reason.

    The file at `sparing` is never deleted.
    """
    parts = (f"{timezone.now():%Y%m%d-%H%M%S-%f}", slugify(tournament)[:40].strip("-"), reason)
    path = folder() / f"{'-'.join(filter(None, parts))}.zip"
    folder().mkdir(exist_ok=True)
    save(path, tournament=tournament)
    # A clock that was set back must not make the one just written look the oldest.
    older = [
        p
        for p in kept()
        if p.stem.endswith(reason) and p.resolve() not in (path.resolve(), sparing)
    ]
    for old in older[_KEPT_PER_REASON - 1 :]:
        with contextlib.suppress(OSError):  # Windows cannot delete one that is being downloaded.
            old.unlink()
    return path


def delete_unfinished(*, before: datetime) -> None:
    """Delete the partial files left by processes that were killed during a backup."""
    for path in folder().glob("*.partial"):
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < before.timestamp():
                path.unlink()


def restore(path: Path, *, sparing: Path | None = None) -> Path:
    """Back up the current data, restore the archive, and return the path of that backup."""
    migrations = archive.check(path).migrations
    saved, before = keep("restore", sparing=(sparing or path).resolve()), archive.applied()
    try:
        archive.load(path, migrations)
    except LOAD_ERRORS as error:
        if migrations != before:  # Otherwise its transaction has rolled back.
            archive.load(saved, before)
        raise damaged(path, error) from None
    return saved


def restore_afresh(path: Path, migrations: list[archive.Migration]) -> None:
    """Restore into a new database, which has nothing to back up first."""
    try:
        archive.load(path, migrations)
    except LOAD_ERRORS as error:
        raise damaged(path, error) from None


def damaged(name: Path | str, error: Exception) -> Refusal:
    return Refusal(f"{name} is damaged: {error}. The data is as it was.")
