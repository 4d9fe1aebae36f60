"""Perform a job, on a worker or on the laptop's background thread. Each is safe to run twice."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from common import transactions
from poker.refusal import Refusal
from records import results_mail, tdt_import
from records.backups import archive, backup_files
from tournaments import job_queue
from tournaments.models import Job, SignInLink, Television

_T = TypeVar("_T")
_RETRY_SECONDS = 1
_logger = logging.getLogger(__name__)
_KINDS: dict[str, Callable[[Job], object]] = {
    "import": tdt_import.import_uploads,
    "mail": results_mail.send,
    "backup": lambda job: backup_files.keep(job.arguments["reason"], job.arguments.get("name", "")),
}


def perform(job_id: int) -> None:
    job = _patiently(job_id, lambda: job_queue.claim(job_id))
    if job is None:
        return
    try:
        _KINDS[job.kind](job)
    except Refusal as refusal:
        status, failure = Job.Status.FAILED, str(refusal)
    except Exception:
        _logger.exception("Job %d failed", job_id)
        status, failure = Job.Status.FAILED, "Something went wrong. The server's log says what."
    else:
        status, failure = Job.Status.QUEUED if job_queue.stopping.is_set() else Job.Status.DONE, ""
    _patiently(job_id, lambda: _set(job, status, failure))


def tidy() -> None:
    """Drop what has had its day."""
    now = timezone.now()
    with transactions.writing():
        Session.objects.filter(expire_date__lt=now).delete()
        SignInLink.objects.filter(expires_at__lt=now).delete()
        Television.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
        over = Job.objects.filter(status__in=(Job.Status.DONE, Job.Status.FAILED))
        over.filter(touched_at__lt=now - timedelta(days=30)).exclude(kind=archive.RESTORE).delete()
    backup_files.drop_unfinished(before=now - timedelta(days=1))


def _patiently(job_id: int, write: Callable[[], _T]) -> _T:
    """Wait out a full disk or an absent database, unless there is beat to queue the job again."""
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


def _set(job: Job, status: str, failure: str) -> None:
    with transactions.writing():
        Job.objects.filter(pk=job.pk).update(status=status, failure=failure[:300])
        if status == Job.Status.FAILED:
            job.uploads.all().delete()
