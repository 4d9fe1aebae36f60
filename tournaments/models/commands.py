"""The rows of a tournament's journal."""

from collections.abc import Mapping
from typing import TypeVar, cast

from django.conf import settings
from django.db import models
from django.db.models import Q

from tournaments.models.tournaments import Tournament

_D = TypeVar("_D", bound=Mapping[str, object])


class Command(models.Model):
    """A row of the journal. It holds ids and figures, and is worded when it is read."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="commands")
    sequence = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=32)
    details: "models.JSONField[Mapping[str, object], Mapping[str, object]]" = models.JSONField()
    at = models.DateTimeField()
    role = models.CharField(max_length=16)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=64)  # a digest of the idempotency key
    request = models.CharField(max_length=64)  # a digest of what was asked under that key
    table = models.PositiveSmallIntegerField(null=True)  # set if it came from a dealer's screen
    table_only = models.BooleanField(default=False)  # it changed no other screen
    routine = models.BooleanField(default=False)  # too ordinary for the log
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "sequence"], name="one_command_a_number"),
            models.UniqueConstraint(fields=["tournament", "key"], name="one_command_a_key"),
        ]
        indexes = [
            models.Index(fields=["tournament", "table", "sequence"], name="journal_by_table"),
            models.Index(fields=["tournament", "kind", "at"], name="journal_by_kind"),
            models.Index(
                fields=["tournament", "sequence"], condition=Q(routine=False), name="the_log"
            ),
        ]

    def details_as(self, shape: type[_D]) -> _D:
        """Return the details as the TypedDict that this row's command declares."""
        return cast(_D, self.details)
