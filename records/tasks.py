"""Celery's tasks. Each only calls the job runner; a job's row says what there is to do.

Their names begin with "floor.tasks" because they were released so, and queued messages use them.
"""

from celery import shared_task

from common import transactions
from records import job_runner
from tournaments import job_queue


@shared_task(name="floor.tasks.run_job")
def run_job(job: int) -> None:
    job_runner.perform(job)


@shared_task(name="floor.tasks.resume_jobs")
def resume_jobs() -> None:
    job_queue.resume()


@shared_task(name="floor.tasks.nightly")
def nightly() -> None:
    job_runner.delete_expired()
    with transactions.writing():
        job_queue.queue("backup", {"reason": "night"})
