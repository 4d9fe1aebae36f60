"""Nights that leave a debt, and ways to read what later nights say about it."""

from datetime import timedelta

from django.utils import timezone

from players.debts import open_debts
from players.models import Player
from screens.console import debts, money
from tests.nights import EVENING
from tests.plays import finish
from tournaments.read_cache import with_cache

NAMES = "Ann Bo Cy Gus"


class Weeks:
    """Each night begins a week after the one before."""

    def __init__(self, make_night, time_machine):
        self._make_night, self._time_machine, self._count = make_night, time_machine, 0

    def next(self, names=NAMES, **settings):
        self._count += 1
        usual = {"name": f"week {self._count}", "keeps_cash_box": True, "seed": self._count}
        night = self._make_night(names, start=False, **usual | settings)
        self._time_machine.move_to(EVENING + timedelta(weeks=self._count), tick=False)
        night.do("start")
        return night

    def with_a_debt(self, **settings):
        """Ann wins all $80. The box holds $60, and Gus is to pay her the rest."""
        night = self.next(**settings)
        for name in ("Ann", "Bo", "Cy"):
            night.do("pay", name)
        return finish(night, "Gus", "Cy", "Bo")


def notes(night):
    names = dict(Player.objects.values_list("pk", "name"))
    return {names[player]: note for player, note in debts.notes(night.tournament).items()}


def debt_of(night, name):
    shown = open_debts.shown_at(night.tournament)
    return next(debt.pk for debt in shown if (debt.payer_name or debt.payee_name) == name)


def pay(night, name, method="cash"):
    return night.do("pay_debt", debt=debt_of(night, name), method=method)


def sheet(night):
    return money.cash_sheet(with_cache(night.tournament), timezone.now())


def tick(night, payer, payee):
    """Tick off a line of who pays whom."""
    line = next(line for line, *names in sheet(night)["lines"] if names == [payer, payee])
    return night.do("settle", **line.transfer._asdict())
