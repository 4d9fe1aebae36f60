"""Marking a list of players as paid."""

import pytest

from players.money import cash_box
from poker.event.settling import BOX, HOST
from poker.refusal import Refusal
from tests.consoles import Person
from tests.pages import words
from tests.plays import finish


@pytest.fixture
def night(make_night):
    night = make_night(keeps_cash_box=True)
    night.do("rebuy", "Bo")
    night.do("pay", "Cy")
    night.do("bust", "Di")
    return night


def debts(night, **amounts):
    return {str(night.entry(name).pk): amount for name, amount in amounts.items()}


def held(night):
    return tuple(cash_box.in_hand(night.tournament)[account] for account in (BOX, HOST))


def test_the_list_has_those_who_owe_by_table(night):
    host = Person(night)
    page = words(host.client.get(f"{host.console}payments"))
    assert "table 1 Ann $20 Bo $40 Not at a table Di $20" in page
    night.do("pay_all")
    assert words(host.client.get(f"{host.console}payments")) == "Nobody owes anything"


def test_it_is_one_command_with_a_way_of_paying_and_is_undone_whole(night):
    said = night.say("pay_many", owes=debts(night, Bo=40_00, Di=20_00), method="transfer")
    assert (said, held(night)) == ("$60 is paid by transfer, by Bo and Di", (20_00, 60_00))
    night.do("undo", command=night.tournament.sequence)
    assert held(night) == (20_00, 0)


@pytest.mark.parametrize(
    ("shown", "message"),
    [
        ({"Ann": 20_00, "Bo": 20_00}, "What Bo owes has just changed"),
        ({"Ann": 40_00, "Bo": 20_00}, "What Ann owes has just changed"),
        ({"Ann": 20_00, "Cy": 0}, "Cy owes nothing"),
        ({}, "Tick those who have paid"),
    ],
)
def test_nothing_is_paid_unless_every_debt_is_as_the_list_showed(night, shown, message):
    with pytest.raises(Refusal, match=message):
        night.do("pay_many", owes=debts(night, **shown))
    assert held(night) == (20_00, 0)


def test_after_the_end_there_is_the_list_of_who_pays_whom(night):
    finish(night, "Ann", "Bo")
    with pytest.raises(Refusal, match="Who pays whom"):
        night.do("pay_many", owes=debts(night, Ann=20_00))
