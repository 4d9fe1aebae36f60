"""Background jobs, the arguments of each kind, and the files uploaded for them."""

from typing import Literal, NotRequired, TypedDict

from django.db import models

BackupReason = Literal["tournament", "night", "upgrade", "restore", "deletion"]


class BackupArguments(TypedDict):
    reason: BackupReason
    name: NotRequired[str]  # the tournament's name, if the backup is made for one


class MailArguments(TypedDict):
    tournament: int
    link: str  # the full address of the results page


class ImportOptions(TypedDict):
    """What the host chose when importing from The Tournament Director."""

    currency: str
    locale: str
    time_zone: str
    league: int | Literal["named"] | None  # "named" means the league that each file names
    encoding: NotRequired[str | None]  # absent from jobs that release 0.1 queued


class ImportArguments(ImportOptions):
    key: str  # the idempotency key of the upload


class RestoreArguments(TypedDict):
    """A restore has no arguments. Its job only records when it happened."""


Arguments = BackupArguments | MailArguments | ImportArguments | RestoreArguments
# For each finished item, by its id: whether it succeeded, its name, and what happened.
# JSON has no tuples, so these are read back as lists.
Report = dict[str, tuple[bool, str, str]]


class Job(models.Model):
    """Work that is done outside any request. The row holds its progress and its failure."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=16)
    arguments: "models.JSONField[Arguments, Arguments]" = models.JSONField()
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    total = models.PositiveIntegerField(default=0)
    report: "models.JSONField[Report, Report]" = models.JSONField(default=dict)
    failure = models.CharField(max_length=300, blank=True)
    touched_at = models.DateTimeField()  # when it was queued, or last made progress

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)


class Upload(models.Model):
    """A file that waits for a job. It is in the database so that a worker elsewhere can read it."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=120)
    content = models.BinaryField()
