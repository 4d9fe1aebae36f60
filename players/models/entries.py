"""Entries, with their purchases, bonuses and eliminations."""

from django.db import models
from django.db.models import F, Q

from players.models.json_types import ExitOrder
from players.models.roster import Player
from poker.event.offers import Sale
from tournaments.models import Tournament


class Entry(models.Model):
    """One player's run in one tournament."""

    class Status(models.TextChoices):
        LIVE = "live"
        OUT = "out"
        REPLACED = "replaced"  # by a re-entry, which takes the player's one place
        WITHDRAWN = "withdrawn"  # refunded, and kept only so that the journal can name them

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=16, choices=Status, default=Status.LIVE)
    # As far as the dealer's screen knows; at a table where nobody enters hands it goes stale.
    stack = models.PositiveBigIntegerField()
    # The stack is known to be stale, so the dealer's screen neither shows it nor relies on it.
    is_uncounted = models.BooleanField(default=False)
    forfeit = models.PositiveBigIntegerField(null=True)  # chips that left play with this entry
    own_stack = models.PositiveBigIntegerField(null=True)  # None: the usual starting stack
    # The sum of its bonuses, so that counting the chips in play takes no further query.
    bonus_chips = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=Q(status="live"),
                name="one_live_entry_a_player",
            ),
        ]
        indexes = [models.Index(fields=["tournament", "status"], name="entries_by_status")]

    @property
    def name(self) -> str:
        return self.player.name


class Purchase(models.Model):
    """Something that a player has bought, whether or not they have paid for it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="purchases")
    kind = models.CharField(max_length=16, choices={sale.value: sale.noun for sale in Sale})
    amount = models.PositiveBigIntegerField()
    fee = models.PositiveBigIntegerField()
    bounty = models.PositiveBigIntegerField()
    chips = models.PositiveBigIntegerField()
    sequence = models.PositiveBigIntegerField()  # of the command
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(amount__gte=F("fee") + F("bounty")), name="price_covers_its_parts"
            ),
        ]


class Bonus(models.Model):
    """Chips that a player was given for nothing."""

    EARLY = "For being early"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bonuses")
    chips = models.PositiveBigIntegerField()
    reason = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["pk"]


class Elimination(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="eliminations")
    sequence = models.PositiveBigIntegerField()  # of the command; shared by those out in one hand
    stack = models.PositiveBigIntegerField()  # at the start of that hand, to rank them
    level = models.PositiveSmallIntegerField()
    at = models.DateTimeField()
    round = models.PositiveBigIntegerField(null=True)  # of hand-for-hand play
    table = models.PositiveSmallIntegerField(null=True)
    hand = models.PositiveBigIntegerField(null=True)  # the id of the tracked hand, if it was one
    by = models.ManyToManyField(Entry, related_name="knockouts")  # where it is known
    offered = models.BooleanField(default=False)  # Their seat is held while they decide on a rebuy.
    # Its position in the order of exits, if the director has corrected that.
    corrected: "models.JSONField[ExitOrder | None, ExitOrder | None]" = models.JSONField(null=True)
    # A rebuy lifts the elimination. The row stays, so that undoing the rebuy restores the place.
    rebuy = models.OneToOneField(Purchase, models.SET_NULL, null=True, related_name="lifted")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["entry"], condition=Q(rebuy=None), name="one_standing_elimination_an_entry"
            ),
        ]
