"""The Celery application, for `celery -A shuffleup worker` and `beat`. Play never waits for it."""

import os

from celery import Celery
from celery.schedules import crontab
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shuffleup.settings")

app = Celery("shuffleup")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {
    "nightly": {"task": "floor.tasks.nightly", "schedule": crontab(hour=5, minute=0)},
    "resume": {"task": "floor.tasks.resume_jobs", "schedule": 60, "options": {"expires": 60}},
}
app.autodiscover_tasks()


def send_job(job: int) -> None:
    app.send_task("floor.tasks.run_job", [job])


def broker_answers() -> bool:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError:
        return False
    return True
