"""Penalties, their changes, and dealers' reports."""

from django.db import models

from players.models.entries import Entry
from poker.event.conduct import Kind, Sanction
from poker.words import counted
from tournaments.models import Rule


class Penalty(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="+")
    # The rule's label and text when this was given. The rule itself may be reworded later.
    offence = models.CharField(max_length=40)
    rule_text = models.CharField(max_length=300, blank=True)
    kind = models.CharField(max_length=20)
    amount = models.PositiveSmallIntegerField()  # as it was given, in the kind's own unit
    due = models.PositiveIntegerField()  # minutes or hands, with any later changes
    note = models.CharField(max_length=300, blank=True)
    given_by = models.CharField(max_length=16)
    level = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    # These are on the penalty clock: see players/penalties.py.
    start_ms = models.BigIntegerField(null=True)  # None until the player's current hand ends
    lifted_ms = models.BigIntegerField(null=True)
    # When each hand was missed, keyed by the hand or the command that counted it.
    missed: "models.JSONField[dict[str, int], dict[str, int]]" = models.JSONField(default=dict)

    @property
    def sanction(self) -> Sanction:
        return Sanction(Kind(self.kind), self.amount)

    @property
    def unit(self) -> str:
        return "minute" if self.kind == Kind.MINUTES else "hand"


class PenaltyChange(models.Model):
    penalty = models.ForeignKey(Penalty, models.CASCADE, related_name="changes")
    by = models.IntegerField()  # minutes or hands
    lifted = models.BooleanField()
    reason = models.CharField(max_length=300)
    role = models.CharField(max_length=16)
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    @property
    def size(self) -> int:
        return abs(self.by)

    @property
    def length(self) -> str:
        """Such as "5 minutes" or "1 hand"."""
        return counted(self.size, self.penalty.unit)


class Report(models.Model):
    """A dealer's report that a rule was broken. It waits for a penalty, or to be dismissed."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="+")
    table = models.PositiveSmallIntegerField()
    penalty = models.ForeignKey(Penalty, models.SET_NULL, null=True, related_name="reports")
    dismissed = models.BooleanField(default=False)
