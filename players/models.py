"""Players and guests, entries, chips, money, eliminations, penalties and results."""

from django.db import models
from django.db.models import F, Q

from players.json_types import ExitOrder, MergeDetails
from poker.event.conduct import Kind, Sanction
from poker.event.offers import Sale
from poker.words import counted
from tournaments.models import League, Rule, Tournament


class Player(models.Model):
    name = models.CharField(max_length=60)
    key = models.CharField(max_length=180, db_index=True)  # the name, for matching
    erased = models.BooleanField(default=False)
    email = models.EmailField(blank=True)
    # A duplicate stays, as another name for the same person, and so that it can be split off again.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="aliases")
    merged_entries: "models.JSONField[list[int], list[int]]" = models.JSONField(default=list)
    merged_details: "models.JSONField[MergeDetails, MergeDetails]" = models.JSONField(default=dict)


class Guest(models.Model):
    """Somebody on a tournament's guest list. They have no seat, chips or debt until they enter."""

    class Reply(models.TextChoices):
        YES = "yes", "Yes"
        MAYBE = "maybe", "Maybe"
        NO = "no", "No"
        NONE = "none", "No answer yet"
        RESERVE = "reserve", "Reserve"
        REMOVED = "removed", "Not on the list"  # kept only so that the journal can name them

    ANSWERS = (Reply.YES, Reply.MAYBE, Reply.NO, Reply.RESERVE, Reply.NONE)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="invitations")
    reply = models.CharField(max_length=8, choices=Reply, default=Reply.NONE)
    turn = models.PositiveBigIntegerField(default=0)  # Reserves move up in this order.
    stack = models.PositiveBigIntegerField(null=True)  # in a final. None is the usual stack.
    is_mailed = models.BooleanField(default=False)  # The invitation has gone, or is on its way.
    has_moved_up_unseen = models.BooleanField(default=False)  # The director has yet to be told.
    # What the chat said when it was last pasted, so that pasting it again changes nothing, and
    # the key of the name that it used.
    pasted_answer = models.CharField(max_length=8, blank=True)
    pasted_key = models.CharField(max_length=180, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=~Q(reply="removed"),
                name="one_guest_a_player",
            ),
        ]

    @property
    def is_listed(self) -> bool:
        return self.reply != self.Reply.REMOVED

    @property
    def name(self) -> str:
        return self.player.name


class GuestMessage(models.Model):
    """An arrival, or a reply under a name that is not on the list, which waits for the host.

    It was sent from the players' page. It is deleted once the host has answered it.
    """

    class Says(models.TextChoices):
        YES = "yes", "I’m coming"
        NO = "no", "I can’t come"
        HERE = "here", "I’m here"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    guest = models.ForeignKey(Guest, models.CASCADE, null=True, related_name="+")
    typed_name = models.CharField(max_length=60, blank=True)  # of somebody who is not a guest
    says = models.CharField(max_length=4, choices=Says)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(guest=None) ^ Q(typed_name=""), name="from_a_guest_or_a_name"
            ),
        ]

    @property
    def name(self) -> str:
        return self.guest.name if self.guest else self.typed_name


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


class Payment(models.Model):
    """Money that changed hands. Each side is a player, the cash box or the host."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    payer = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    payee = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    from_account = models.CharField(max_length=8, blank=True)
    to_account = models.CharField(max_length=8, blank=True)
    amount = models.PositiveBigIntegerField()
    settles = models.BooleanField(default=False)  # It is a line of the final who-pays-whom list.
    sequence = models.PositiveBigIntegerField()  # of the command

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=(Q(payer=None) ^ Q(from_account="")) & (Q(payee=None) ^ Q(to_account="")),
                name="one_party_on_each_side",
            ),
        ]


class OpenDebt(models.Model):
    """Something that a finished night has left unsettled. It is derived from the ledger."""

    HELD = "held"  # the account of money that the host has taken for a player

    origin = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    payer = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    payee = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    account = models.CharField(max_length=8, blank=True)  # the side that is not a player, if any
    amount = models.PositiveBigIntegerField()


class DebtPayment(models.Model):
    """A debt from one night that was paid or written off at another. Either may be deleted."""

    class Method(models.TextChoices):
        CASH = "cash"  # into the box or out of it
        TRANSFER = "transfer"  # to the host or from them
        ALREADY = "already"  # It was paid as its own night's list said.
        WRITTEN_OFF = "written_off"

    origin = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    origin_sequence = models.PositiveBigIntegerField()  # of the command there
    night = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    sequence = models.PositiveBigIntegerField()  # of the command there
    payer = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    payee = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    account = models.CharField(max_length=8, blank=True)  # as in `OpenDebt`
    is_paid_out = models.BooleanField()  # It was owed by the host or the box.
    amount = models.PositiveBigIntegerField()
    currency = models.CharField(max_length=3)
    method = models.CharField(max_length=16, choices=Method)

    @property
    def goes_through_the_host(self) -> bool:
        return self.method in (self.Method.CASH, self.Method.TRANSFER)

    @property
    def takings(self) -> int:
        return -self.amount if self.is_paid_out else self.amount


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
    def length(self) -> str:
        """Such as "5 minutes" or "1 hand"."""
        return counted(abs(self.by), self.penalty.unit)


class Report(models.Model):
    """A dealer's report that a rule was broken. It waits for a penalty, or to be dismissed."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reports")
    rule = models.ForeignKey(Rule, models.RESTRICT, related_name="+")
    table = models.PositiveSmallIntegerField()
    penalty = models.ForeignKey(Penalty, models.SET_NULL, null=True, related_name="reports")
    dismissed = models.BooleanField(default=False)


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
