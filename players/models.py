from django.db import models
from django.db.models import Q

from tournaments.models import Rule, Tournament


class Player(models.Model):
    name = models.CharField(max_length=60)
    key = models.CharField(max_length=180, db_index=True)  # the name, for matching


class Entry(models.Model):
    """One player's run in one tournament."""

    class Status(models.TextChoices):
        LIVE = "live"
        OUT = "out"
        WITHDRAWN = "withdrawn"  # refunded, and kept only so that the journal can name them

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=16, choices=Status, default=Status.LIVE)
    # As far as the dealer's screen knows; at a table where nobody enters hands it goes stale.
    stack = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=Q(status="live"),
                name="one_live_entry_a_player",
            ),
        ]

    @property
    def name(self) -> str:
        return self.player.name


class Purchase(models.Model):
    class Kind(models.TextChoices):
        BUY_IN = "buy_in"
        REBUY = "rebuy"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="purchases")
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.PositiveBigIntegerField()
    chips = models.PositiveBigIntegerField()
    at = models.DateTimeField()


class Elimination(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="eliminations")
    sequence = models.PositiveBigIntegerField()  # of the command; shared by those out in one hand
    stack = models.PositiveBigIntegerField()  # at the start of that hand, to rank them
    level = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    by = models.ManyToManyField(Entry, related_name="knockouts")  # where it is known
    # A rebuy lifts the elimination. The row stays, so that undoing the rebuy restores the place.
    rebuy = models.OneToOneField(Purchase, models.SET_NULL, null=True, related_name="lifted")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entry"], condition=Q(rebuy=None), name="one_standing_elimination_an_entry"
            ),
        ]


class Penalty(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="+")
    minutes = models.PositiveSmallIntegerField()
    given_ms = models.PositiveBigIntegerField()  # on the clock's total of time played
    level = models.PositiveSmallIntegerField()
    at = models.DateTimeField()


class Report(models.Model):
    """A dealer's word that a rule was broken. It waits for a penalty, or to be dismissed."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="+")
    table = models.PositiveSmallIntegerField()
    penalty = models.ForeignKey(Penalty, models.SET_NULL, null=True, related_name="reports")
    dismissed = models.BooleanField(default=False)


class Result(models.Model):
    """A place and its prize, frozen at the finish."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="result")
    place = models.PositiveIntegerField()
    prize = models.PositiveBigIntegerField()
