"""A league's exceptions to its scoring."""

from django.db import models

from players.models.roster import Player
from tournaments.models import League, Tournament


class Multiplier(models.Model):
    """A night that is worth more or less than the others, for as long as it is in this league."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    times = models.PositiveIntegerField()  # in thousandths, so double points are 2,000

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "tournament"], name="one_multiplier_a_night"),
        ]


class Adjustment(models.Model):
    """Points that the host has added to a player's total for a season, or taken from it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    # It stays with a duplicate who is merged, and counts for the player who is kept.
    player = models.ForeignKey(Player, models.PROTECT, related_name="adjustments")
    points = models.BigIntegerField()
    reason = models.CharField(max_length=100, blank=True)  # blank only after an erasure
    at = models.DateTimeField()
    creation_key = models.CharField(max_length=64, unique=True)  # against a double tap


class NonScorer(models.Model):
    """A league's guest: a player who is in its nights' results, but not in its standings."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_non_scorer_a_player"),
        ]
