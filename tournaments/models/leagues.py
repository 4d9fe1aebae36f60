"""A league's season and its scoring."""

from django.db import models

from poker.event.points import FORMULAS, Scoring


class League(models.Model):
    """One season of tournaments."""

    code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=80)
    formula = models.CharField(max_length=16, choices=FORMULAS, default="linear")
    table = models.JSONField(default=list)  # in thousandths, like all points
    knockout = models.PositiveBigIntegerField(default=0)
    attendance = models.PositiveBigIntegerField(default=0)
    best = models.PositiveSmallIntegerField(null=True)  # how many of a player's results count

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.formula, self.table, self.knockout, self.attendance)
