"""The one Celery task. It only hands over; the job's row says what there is to do."""

from celery import shared_task

from floor import working


@shared_task(acks_late=True, ignore_result=True)  # type: ignore[untyped-decorator]
def run_job(job: int) -> None:
    working.perform(job)
