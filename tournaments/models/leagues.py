"""A league's season, its scoring and its final."""

from django.db import models

from poker.event.points import FORMULAS, Scoring
from tournaments.models.json_types import FinalDraw


class League(models.Model):
    """One season of tournaments."""

    code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=80)
    formula = models.CharField(max_length=16, choices=FORMULAS, default="linear")
    # The points for each place, in thousandths like all points.
    table: "models.JSONField[list[int], list[int]]" = models.JSONField(default=list)
    expression = models.CharField(max_length=400, blank=True)  # the host's own formula, as typed
    knockout = models.PositiveBigIntegerField(default=0)
    attendance = models.PositiveBigIntegerField(default=0)
    best = models.PositiveSmallIntegerField(null=True)  # how many of a player's results count
    least_nights = models.PositiveSmallIntegerField(null=True)  # that a player needs to qualify
    shows_profit = models.BooleanField(default=False)  # on the players' public pages
    # The season before. Only the host sets it: it is never worked out from names or dates.
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # This stops a double tap from creating two. Seasons from earlier releases have none.
    creation_key = models.CharField(max_length=64, unique=True, null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.formula, self.table, self.knockout, self.attendance, self.expression)

    @property
    def next_season(self) -> "League | None":
        return League.objects.filter(follows=self.pk).first() if self.pk else None

    @property
    def later_seasons(self) -> "list[League]":
        """The seasons that the host has linked to follow this one, in order."""
        seasons = [self]
        while (following := seasons[-1].next_season) and following not in seasons:
            seasons.append(following)
        return seasons[1:]

    @property
    def latest_season(self) -> "League":
        """The last of the later seasons, or this one if there is none."""
        return [self, *self.later_seasons][-1]


class Final(models.Model):
    """The night that pays out a season's pot. It scores points only if it is also in the league."""

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    tournament = models.OneToOneField("Tournament", models.CASCADE, related_name="+")
    # The whole pot in the night's currency, when the host last chose how much of it to pay out.
    pot = models.PositiveBigIntegerField()
    draw: "models.JSONField[FinalDraw | None, FinalDraw | None]" = models.JSONField(null=True)
