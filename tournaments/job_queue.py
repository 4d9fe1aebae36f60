"""Queue work for a Celery worker or, where there is none, for one background thread."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from common.transactions import writing
from tournaments.journal import Details
from tournaments.models import Job

_SILENT_FOR = timedelta(minutes=10)  # after which a job's worker is taken to have died
_logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="jobs")
stopping = threading.Event()


def queue(kind: str, arguments: Details, *, total: int = 0) -> Job:
    """Call inside `transactions.writing`. It starts once that is committed."""
    job = Job.objects.create(kind=kind, arguments=arguments, total=total, touched_at=timezone.now())
    transaction.on_commit(partial(_thread.submit, _start, job.pk))
    return job


def resume() -> None:
    """Start again whatever a stop, or a broker that was down, has left undone."""
    abandoned = timezone.now() - (_SILENT_FOR if settings.CELERY_BROKER_URL else timedelta())
    with writing():
        cut_short = Job.objects.filter(status=Job.Status.RUNNING, touched_at__lte=abandoned)
        cut_short.update(status=Job.Status.QUEUED)
    queued = Job.objects.filter(status=Job.Status.QUEUED).order_by("pk")
    for job in queued.values_list("pk", flat=True):
        _thread.submit(_start, job)


def claim(job: int) -> Job | None:
    """Of several workers that are sent one job, only one gets it."""
    with writing():
        queued = Job.objects.filter(pk=job, status=Job.Status.QUEUED)
        is_ours = queued.update(status=Job.Status.RUNNING, touched_at=timezone.now())
    return Job.objects.get(pk=job) if is_ours else None


def stop() -> None:
    """Let the job in hand reach the end of its item. The rest are resumed at the next start."""
    stopping.set()
    _thread.shutdown(wait=False, cancel_futures=True)


def note(job: Job, item: int, *, ok: bool, what: str, outcome: str) -> None:
    job.report[str(item)] = [ok, what, outcome]
    job.touched_at = timezone.now()
    with writing():
        job.save(update_fields=["report", "touched_at"])


def _start(job: int) -> None:
    """On the thread in either case: a broker that is down must not hold up a request."""
    try:
        import_string(settings.JOB_RUNNER)(job)
    except Exception as error:
        _logger.error("Could not start job %d, so it stays queued: %s", job, error)
    finally:
        connection.close()
