"""Jobs, and the files that wait for them."""

from django.db import models


class Job(models.Model):
    """Work that is done outside any request. The row holds its progress and its failure."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=16)
    arguments = models.JSONField()
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    total = models.PositiveIntegerField(default=0)
    report = models.JSONField(default=dict)  # by item done: [went well, what it was, what happened]
    failure = models.CharField(max_length=300, blank=True)
    touched_at = models.DateTimeField()  # when it was queued, or last got somewhere

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)


class Upload(models.Model):
    """A file that waits for a job. It is in the database so that a worker elsewhere can read it."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=120)
    content = models.BinaryField()
