"""The screens that are showing a tournament."""

from django.db import models

from tournaments.models.tournaments import Tournament


class Television(models.Model):
    """A screen that has said it is showing the TV page, or a table's page."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="televisions")
    key = models.CharField(max_length=20)  # chosen by the TV
    table = models.PositiveSmallIntegerField(null=True)  # its number, or None for a TV
    device = models.CharField(max_length=20)
    sound = models.BooleanField()
    tested = models.PositiveBigIntegerField()  # the latest sound test that it has played
    seen_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="one_television_a_key"),
        ]
