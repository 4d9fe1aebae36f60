"""Restore a backup while the server runs, in one transaction, and keep the uploads that wait."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from common import command_line
from poker.refusal import Refusal
from records.backups import archive, backup_files, corruption
from tournaments import job_queue

CALLED = "That backup"  # in messages, where its path would mean nothing
_UPLOADS_WAIT_FOR = timedelta(hours=12)


def uploads() -> list[Path]:
    return sorted(_uploads_folder().glob("*.zip"))


def take_upload(chunks: Iterable[bytes], *, called: str) -> Path:
    """Keep an upload until the director has seen what it holds. A bad one is refused."""
    delete_old_uploads()
    path = _uploads_folder() / f"{secrets.token_hex(8)}.zip"
    with contextlib.ExitStack() as undo:
        undo.callback(path.unlink, missing_ok=True)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with path.open("wb") as file:
                file.writelines(chunks)
        except OSError as error:
            raise Refusal(f"Cannot keep {called} in {path.parent}: {error.strerror}.") from None
        archive.check(path, called=called)
        undo.pop_all()
    return path


def delete_old_uploads() -> None:
    before = timezone.now() - _UPLOADS_WAIT_FOR
    for path in uploads():
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < before.timestamp():
                path.unlink()


def restore(path: Path, *, shown: int | None) -> None:
    """Back up the present data and replace it. `shown` is the last restore that the page knew."""
    corruption.refuse_if_found()
    with up_to_date(path, called=CALLED) as current:
        try:
            with archive.without_other_writers():
                if archive.last_restore() != shown:
                    raise Refusal(
                        "A backup has been restored since this page was opened, so nothing more "
                        "was done. Check below before you restore again."
                    )
                _require_no_job()
                backup_files.keep("restore", sparing=path.resolve())
                archive.load(current, archive.applied())
        except Refusal:
            raise
        except backup_files.LOAD_ERRORS as error:
            raise backup_files.damaged(CALLED, error) from None
    if path in uploads():
        with contextlib.suppress(OSError):  # On Windows, a virus scanner may have it open.
            path.unlink()


def _require_no_job() -> None:
    """A job's worker would go on writing, into rows whose ids now mean something else."""
    if job_queue.is_busy():
        raise Refusal(
            "An import, a backup or some mail is under way. Wait until it has finished, "
            "and then restore again. Nothing has changed."
        )


@contextlib.contextmanager
def up_to_date(path: Path, *, called: str = "") -> Iterator[Path]:
    """Upgrade an older archive in a scratch folder, since that changes a database's schema."""
    called = called or str(path)
    if archive.check(path, called=called).migrations == archive.applied():
        yield path
        return
    ours = ("SHUFFLEUP_", "DATABASE_URL", "CELERY_")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    variables["SHUFFLEUP_COMPUTER_ZONE"] = settings.COMPUTER_TIME_ZONE
    with tempfile.TemporaryDirectory(prefix="shuffleup-", ignore_cleanup_errors=True) as scratch:
        upgraded = Path(scratch, "upgraded.zip")
        for command in (("restore", str(path)), ("backup", str(upgraded))):
            arguments = (*command, "--data-dir", scratch)
            if cause := command_line.run_ourselves(*arguments, variables=variables):
                raise Refusal(f"Nothing has changed. {cause.replace(str(path), called)}")
        yield upgraded


def _uploads_folder() -> Path:
    return backup_files.folder() / "uploaded"
