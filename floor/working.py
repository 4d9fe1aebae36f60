"""Perform a job, on a worker or on the laptop's background thread. Each is safe to run twice."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from floor import backups, mailing, moving_in
from poker.refusal import Refusal
from tournaments import jobs, journal
from tournaments.models import Job, SignInLink, Television

_logger = logging.getLogger(__name__)
_KINDS: dict[str, Callable[[Job], object]] = {
    "import": moving_in.import_uploads,
    "mail": mailing.send,
    "backup": lambda job: backups.keep(job.arguments["reason"]),
}


def perform(job_id: int) -> None:
    job = jobs.claim(job_id)
    if job is None:
        return
    try:
        _KINDS[job.kind](job)
    except Refusal as refusal:
        _set(job, Job.Status.FAILED, str(refusal))
    except Exception:
        _logger.exception("Job %d failed", job_id)
        _set(job, Job.Status.FAILED, "Something went wrong. The server's log says what.")
    else:
        _set(job, Job.Status.QUEUED if jobs.stopping.is_set() else Job.Status.DONE)


def tidy() -> None:
    """Drop what has had its day."""
    now = timezone.now()
    with journal.writing():
        Session.objects.filter(expire_date__lt=now).delete()
        SignInLink.objects.filter(expires_at__lt=now).delete()
        Television.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
        over = Job.objects.filter(status__in=(Job.Status.DONE, Job.Status.FAILED))
        over.filter(touched_at__lt=now - timedelta(days=30)).delete()


def _set(job: Job, status: str, failure: str = "") -> None:
    with journal.writing():
        Job.objects.filter(pk=job.pk).update(status=status, failure=failure[:300])
        if status == Job.Status.FAILED:
            job.uploads.all().delete()
