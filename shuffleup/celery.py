"""The Celery application, for `celery -A shuffleup worker`. The live path never imports it."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shuffleup.settings")

app = Celery("shuffleup")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def send_job(job: int) -> None:
    app.send_task("floor.tasks.run_job", [job], ignore_result=True)
