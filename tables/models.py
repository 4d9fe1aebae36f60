from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from common.tokens import new_secret
from players.models import Entry
from poker.hand.button import Positions
from tables.json_types import HandSummary, PickUpPoint, StoredOutcome, StoredSetup
from tournaments.models import Tournament
from tournaments.words.seat_words import table_label


class Table(models.Model):
    """A table. It is in play for as long as somebody sits at it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=20, blank=True)
    blocked: "models.JSONField[list[int], list[int]]" = models.JSONField(default=list)  # seats
    # The number of the last hand before the final table was drawn. The button then starts afresh.
    redrawn_after = models.PositiveIntegerField(default=0)
    # This is not hashed, because the director shows the link again whenever a dealer needs it.
    dealer_secret = models.CharField(max_length=64, unique=True, default=new_secret)
    # Every command at the table raises this. A tap sends the revision that its screen showed.
    revision = models.PositiveBigIntegerField(default=0)
    # Whether its link opens the dealer's screen. It is None until somebody has chosen.
    follows_hands = models.BooleanField(null=True)
    picked_up: "models.JSONField[PickUpPoint | None, PickUpPoint | None]" = models.JSONField(
        null=True
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_table_a_number"),
        ]

    @property
    def label(self) -> str:
        return table_label(self.number, self.name)


class Seat(models.Model):
    """An occupied seat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    locked = models.BooleanField(default=False)  # no draw or balancing moves this player

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_entry_a_seat"),
        ]


class Hand(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        SETTLED = "settled"
        VOID = "void"

    table = models.ForeignKey(Table, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    started_at = models.DateTimeField()
    level = models.PositiveSmallIntegerField()
    round = models.PositiveBigIntegerField(null=True)  # of hand-for-hand play
    button = models.PositiveSmallIntegerField()
    small_blind_seat = models.PositiveSmallIntegerField()
    big_blind_seat = models.PositiveSmallIntegerField()
    # These two lists, and every list in `setup` and `outcome`, run from the button's left.
    entries: "models.JSONField[list[int], list[int]]" = models.JSONField()
    seats: "models.JSONField[list[int], list[int]]" = models.JSONField()
    setup: "models.JSONField[StoredSetup, StoredSetup]" = models.JSONField()
    # This is stored, so that a later change to the rules can never alter a settled hand.
    outcome: "models.JSONField[StoredOutcome | None, StoredOutcome | None]" = models.JSONField(
        null=True
    )
    # The tournament's time played at its latest action, or at the last one before a long gap.
    played_ms = models.BigIntegerField(null=True)
    # The entries whose chips nobody has counted. In `setup` they have stacks that never run out.
    uncounted: "models.JSONField[list[int], list[int]]" = models.JSONField(default=list)
    # It was dealt from stacks on record that may be stale, because nobody picked up first.
    is_doubtful = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=Q(status="open"), name="one_open_hand_a_table"
            ),
            models.UniqueConstraint(
                fields=["table", "number"], condition=~Q(status="void"), name="one_hand_a_number"
            ),
        ]
        indexes = [models.Index(fields=["table", "number"], name="hands_in_order")]

    @property
    def positions(self) -> Positions:
        return Positions(self.button, self.small_blind_seat, self.big_blind_seat)


class HandAction(models.Model):
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="actions")
    verb = models.CharField(max_length=16)
    player = models.PositiveSmallIntegerField(null=True)
    amount = models.PositiveBigIntegerField()
    cards = models.CharField(max_length=10, blank=True)
    manner = models.CharField(max_length=16, blank=True)
    breach = models.PositiveSmallIntegerField(null=True)  # a rule it broke, until that is reported

    class Meta:
        ordering = ["pk"]


class Call(models.Model):
    """A call for the director, from a dealer's screen or a player's phone."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="calls")
    from_phone = models.BooleanField(default=False)
    caller = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()
    revision = models.PositiveBigIntegerField(default=0)  # of the table, when it called
    hand: "models.JSONField[HandSummary | None, HandSummary | None]" = models.JSONField(null=True)
    taken_at = models.DateTimeField(null=True)
    taken_by = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=Q(taken_by=""), name="one_open_call_a_table"
            ),
        ]

    @property
    def source(self) -> str:
        """Where it came from, such as "table 2", or "Ann at table 2"."""
        return self.source_at(self.table.label if self.table else "")

    def source_at(self, table: str) -> str:
        if not self.from_phone:
            return table
        caller = self.caller.name if self.caller else gettext("a player")
        seated = gettext("%(name)s at %(table)s") % {"name": caller, "table": table}
        return seated if table else caller


class Note(models.Model):
    """What somebody who answered a call wrote down about the ruling."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="notes")
    text = models.CharField(max_length=500)
    role = models.CharField(max_length=16)

    class Meta:
        ordering = ["pk"]
