"""A tournament's guests, and the messages that wait for the host."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy

from players.models.roster import Player
from tournaments.models import Tournament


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
        YES = "yes", gettext_lazy("I’m coming")
        NO = "no", gettext_lazy("I can’t come")
        HERE = "here", gettext_lazy("I’m here")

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
