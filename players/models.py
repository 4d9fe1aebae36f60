from django.db import models
from django.db.models import Q

from poker.event.conduct import Kind, Sanction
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
    forfeit = models.PositiveBigIntegerField(null=True)  # taken out of play, if disqualified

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
    round = models.PositiveBigIntegerField(null=True)  # of hand-for-hand play
    table = models.PositiveSmallIntegerField(null=True)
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
    missed = models.JSONField(default=dict)  # when each hand was missed, by what counted it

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
