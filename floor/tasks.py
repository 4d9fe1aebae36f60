"""Celery's tasks. They only hand over; a job's row says what there is to do."""

from celery import shared_task

from floor import working
from tournaments import jobs, transactions


@shared_task
def run_job(job: int) -> None:
    working.perform(job)


@shared_task
def resume_jobs() -> None:
    jobs.resume()


@shared_task
def nightly() -> None:
    working.tidy()
    with transactions.writing():
        jobs.queue("backup", {"reason": "night"})
