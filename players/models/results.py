"""The versions of a tournament's results."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext, gettext_noop

from players.models.entries import Entry
from tournaments.models import Tournament

# The reason that is stored for a version when nobody has typed one.
REPLAYED = gettext_noop("The end was undone, and played again.")


class Edition(models.Model):
    """One version of a tournament's results. A correction adds another, and the old one stays."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    current = models.BooleanField()
    reason = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField()
    season_cut = models.PositiveBigIntegerField()
    # Why the league's own formula failed on these results. If it did, they all have no points.
    points_error = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_edition_a_number"),
            models.UniqueConstraint(
                fields=["tournament"], condition=Q(current=True), name="one_current_edition"
            ),
        ]

    @property
    def written_reason(self) -> str:
        return gettext(REPLAYED) if self.reason == REPLAYED else self.reason


class Result(models.Model):
    """One player's line in a version of the results."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="results")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="results")
    place = models.PositiveIntegerField()
    prize = models.PositiveBigIntegerField()
    bounties = models.PositiveBigIntegerField()  # won, and their own if they kept it
    spend = models.PositiveBigIntegerField()
    rebuys = models.PositiveIntegerField()  # and re-entries
    knockouts = models.PositiveIntegerField()
    points = models.BigIntegerField(default=0)  # with the night's multiplier

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "entry"], name="one_result_an_entry"),
        ]

    @property
    def profit(self) -> int:
        return self.prize + self.bounties - self.spend


class Mailing(models.Model):
    """The results have gone to this player, or are on their way."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="mailing")
