"""Payments, and the debts that outlast a night."""

from django.db import models
from django.db.models import Q

from players.models.entries import Entry
from tournaments.models import Tournament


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
