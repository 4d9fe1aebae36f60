"""Queue work for a Celery worker or, where there is none, for one background thread."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from tournaments.journal import Details, writing
from tournaments.models import Job

_logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="jobs")
stopping = threading.Event()


def queue(kind: str, arguments: Details, *, total: int = 0) -> Job:
    """Call inside `journal.writing`. It starts once that is committed."""
    job = Job.objects.create(kind=kind, arguments=arguments, total=total, created_at=timezone.now())
    transaction.on_commit(partial(_thread.submit, _start, job.pk))
    return job


def resume() -> None:
    """Each job is safe to run twice, so any that a stop cut short can simply start again."""
    for job in Job.objects.filter(status__in=(Job.Status.QUEUED, Job.Status.RUNNING)):
        _thread.submit(_start, job.pk)


def stop() -> None:
    """Let the job in hand reach the end of its item. The rest are resumed at the next start."""
    stopping.set()
    _thread.shutdown(wait=False, cancel_futures=True)


def note(job: Job, item: int, *, ok: bool, what: str, outcome: str) -> None:
    job.report[str(item)] = [ok, what, outcome]
    with writing():
        job.save(update_fields=["report"])


def _start(job: int) -> None:
    """On the thread in either case: a broker that is down must not hold up a request."""
    try:
        import_string(settings.JOB_RUNNER)(job)
    except Exception:
        _logger.exception("Could not start job %d; it stays queued", job)
    finally:
        connection.close()
