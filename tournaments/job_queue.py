"""Queue work for a Celery worker or, where there is none, for one background thread."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import Literal, overload

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from common.transactions import writing
from tournaments.models import Job
from tournaments.models.jobs import Arguments, BackupArguments, ImportArguments, MailArguments

_SILENT_FOR = timedelta(minutes=10)  # After this, a job's worker is assumed to have died.
_logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="jobs")
stopping = threading.Event()


@overload
def queue(kind: Literal["backup"], arguments: BackupArguments) -> Job: ...
@overload
def queue(kind: Literal["mail", "invitation"], arguments: MailArguments, *, total: int) -> Job: ...
@overload
def queue(kind: Literal["import"], arguments: ImportArguments, *, total: int) -> Job: ...
def queue(kind: str, arguments: Arguments, *, total: int = 0) -> Job:
    """Create a job, to start after the commit. Call this inside `transactions.writing`."""
    job = Job.objects.create(kind=kind, arguments=arguments, total=total, touched_at=timezone.now())
    transaction.on_commit(partial(_thread.submit, _start, job.pk))
    return job


def resume() -> None:
    """Restart the jobs that a shutdown or an unavailable broker left unfinished."""
    abandoned = timezone.now() - (_SILENT_FOR if settings.CELERY_BROKER_URL else timedelta())
    with writing():
        cut_short = Job.objects.filter(status=Job.Status.RUNNING, touched_at__lte=abandoned)
        cut_short.update(status=Job.Status.QUEUED)
    queued = Job.objects.filter(status=Job.Status.QUEUED).order_by("pk")
    for job in queued.values_list("pk", flat=True):
        _thread.submit(_start, job)


def is_busy() -> bool:
    """Whether a worker that is still alive is running a job."""
    alive = timezone.now() - _SILENT_FOR
    return Job.objects.filter(status=Job.Status.RUNNING, touched_at__gt=alive).exists()


def claim(job: int) -> Job | None:
    """Mark a queued job as running and return it. Return None if another worker has it."""
    with writing():
        queued = Job.objects.filter(pk=job, status=Job.Status.QUEUED)
        is_ours = queued.update(status=Job.Status.RUNNING, touched_at=timezone.now())
    return Job.objects.get(pk=job) if is_ours else None


def stop() -> None:
    """Stop after the running job's current item. The rest are resumed at the next start."""
    stopping.set()
    _thread.shutdown(wait=False, cancel_futures=True)


def note(job: Job, item: int, *, ok: bool, what: str, outcome: str) -> None:
    """Add a finished item to the job's report."""
    job.report[str(item)] = (ok, what, outcome)
    job.touched_at = timezone.now()
    with writing():
        job.save(update_fields=["report", "touched_at"])


def _start(job: int) -> None:
    """Run or send the job. This uses the thread, so a broker that is down delays no request."""
    try:
        import_string(settings.JOB_RUNNER)(job)
    except Exception as error:
        _logger.error("Could not start job %d, so it stays queued: %s", job, error)
    finally:
        connection.close()
