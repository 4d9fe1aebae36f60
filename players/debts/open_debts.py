"""Read the debts that earlier nights have left, and the money that has settled them."""

from collections import Counter
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from common import money
from common.compiled_queries import prepared
from players.models import DebtPayment, OpenDebt
from poker.event.settling import BOX, HOST, Party
from tournaments.models import Tournament
from tournaments.read_cache import cached


class Debt(NamedTuple):
    """An open debt, with all that a screen says about it. A side with no player is the host."""

    pk: int
    origin: int
    night: str  # the name of the origin
    started_at: datetime | None
    finished_at: datetime | None
    time_zone: str
    currency: str
    locale: str
    payer: int | None  # a player's id, like the payee
    payer_name: str | None
    payee: int | None
    payee_name: str | None
    account: str
    amount: int

    @property
    def written(self) -> str:
        return money.written(self.amount, money.Currency(self.currency, self.locale))

    @property
    def day(self) -> date | None:
        return self.started_at and self.started_at.astimezone(ZoneInfo(self.time_zone)).date()

    @property
    def player(self) -> int | None:
        """The player under whom it is listed."""
        return self.payer or self.payee

    @property
    def is_held(self) -> bool:
        return self.account == OpenDebt.HELD

    @property
    def is_doubtful(self) -> bool:
        """Whether it is a payout, which the host may have made without ticking it off."""
        return self.payer is None and not self.is_held


@cached
def shown_at(tournament: Tournament) -> list[Debt]:
    """What nights that ended before this one have left, and any money that the host still holds."""
    end = tournament.finished_at
    return [
        debt
        for debt in map(Debt._make, _open())
        if (debt.is_held or debt.origin != tournament.pk)
        and not (end and debt.finished_at and debt.finished_at > end)
    ]


@cached
def payments(tournament: Tournament) -> list[DebtPayment]:
    """The debts that were settled at this night, and those of its own that were settled later."""
    rows = DebtPayment.objects.filter(Q(night=tournament) | Q(origin=tournament))
    related = ("origin", "night", "payer__player", "payee__player")
    return list(rows.select_related(*related).order_by("pk"))


def where_paid_in(debt: Debt) -> list[str]:
    """The names of the nights at which money that is now held was paid in."""
    if not debt.is_held:
        return []
    methods = (DebtPayment.Method.CASH, DebtPayment.Method.TRANSFER)
    rows = DebtPayment.objects.filter(
        origin=debt.origin, payee__player=debt.payee, account="", method__in=methods
    )
    names = rows.exclude(night=None).order_by("pk").values_list("night__name", flat=True)
    return list(dict.fromkeys(names))


def left_by(tournament: Tournament) -> list[Debt]:
    """What this night has left unsettled."""
    return [debt for debt in map(Debt._make, _open()) if debt.origin == tournament.pk]


def taken(tournament: Tournament) -> Counter[Party]:
    """What the box and the host have taken at this night for earlier ones, less what they paid."""
    amounts = Counter[Party]()
    for row in payments(tournament):
        is_here = row.night_id == tournament.pk and row.currency == tournament.currency
        if is_here and row.goes_through_the_host:
            amounts[BOX if row.method == row.Method.CASH else HOST] += row.takings
    return amounts


def moved_to_later_nights(tournament: Tournament) -> Counter[Party]:
    """What this night's ledger gives the box and the host, but that counts at a later night.

    A debt that is paid later is ticked off in its own night's ledger too.
    """
    amounts = Counter[Party]()
    for row in payments(tournament):
        is_ours = row.origin_id == tournament.pk and row.account in (BOX, HOST)
        if is_ours and row.goes_through_the_host:
            amounts[row.account] += row.takings
    return amounts


@prepared
def _open() -> QuerySet[OpenDebt, tuple[Any, ...]]:
    return OpenDebt.objects.order_by("pk").values_list(
        *("pk", "origin", "origin__name", "origin__started_at", "origin__finished_at"),
        *("origin__time_zone", "origin__currency", "origin__locale"),
        *("payer__player", "payer__player__name", "payee__player", "payee__player__name"),
        *("account", "amount"),
    )
