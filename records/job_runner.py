"""Perform a job, on a worker or on the laptop's background thread. Each is safe to run twice."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar, cast

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from common import languages, transactions
from poker.refusal import Refusal
from records import invitation_mail, results_mail
from records.backups import archive, backup_files, live_restore
from records.importing import tdt_import
from tournaments import house, job_queue
from tournaments.models import Job, SignInLink, Television
from tournaments.models.jobs import BackupArguments, ImportArguments, MailArguments

_T = TypeVar("_T")
_RETRY_SECONDS = 1
_logger = logging.getLogger(__name__)


def perform(job_id: int) -> None:
    job = _with_retries(job_id, lambda: job_queue.claim(job_id))
    if job is None:
        return
    try:
        with languages.with_figures_of(house.current()):
            _run(job)
    except Refusal as refusal:
        status, failure = Job.Status.FAILED, str(refusal)
    except Exception:
        _logger.exception("Job %d failed", job_id)
        status, failure = Job.Status.FAILED, "Something went wrong. The server's log says what."
    else:
        status, failure = Job.Status.QUEUED if job_queue.stopping.is_set() else Job.Status.DONE, ""
    _with_retries(job_id, lambda: _set_status(job, status, failure))


def delete_expired() -> None:
    """Delete expired rows, old jobs and unfinished backup files."""
    now = timezone.now()
    with transactions.writing():
        Session.objects.filter(expire_date__lt=now).delete()
        SignInLink.objects.filter(expires_at__lt=now).delete()
        Television.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
        over = Job.objects.filter(status__in=(Job.Status.DONE, Job.Status.FAILED))
        over.filter(touched_at__lt=now - timedelta(days=30)).exclude(kind=archive.RESTORE).delete()
    backup_files.delete_unfinished(before=now - timedelta(days=1))
    live_restore.delete_old_uploads()


def _run(job: Job) -> None:
    # The casts are safe, because `job_queue.queue` takes each kind only with its own arguments.
    match job.kind:
        case "import":
            tdt_import.import_uploads(job, cast(ImportArguments, job.arguments))
        case "mail":
            results_mail.send(job, cast(MailArguments, job.arguments))
        case "invitation":
            invitation_mail.send(job, cast(MailArguments, job.arguments))
        case "backup":
            backup = cast(BackupArguments, job.arguments)
            backup_files.keep(backup["reason"], backup.get("name", ""))
        case _:
            raise ValueError(f"Unknown kind of job: {job.kind}")


def _with_retries(job_id: int, write: Callable[[], _T]) -> _T:
    """Retry a write until the disk has room and the database is available.

    With Celery it does not wait, because beat queues the job again.
    """
    has_waited = False
    while True:
        try:
            return write()
        except (Refusal, OperationalError, InterfaceError) as error:
            if settings.CELERY_BROKER_URL or job_queue.stopping.wait(_RETRY_SECONDS):
                raise
            if not has_waited:
                _logger.error("Job %d waits for the database: %s", job_id, error)
            has_waited = True
            connection.close()


def _set_status(job: Job, status: str, failure: str) -> None:
    with transactions.writing():
        Job.objects.filter(pk=job.pk).update(status=status, failure=failure[:300])
        if status == Job.Status.FAILED:
            job.uploads.all().delete()
