"""A sale at the console counts as paid in cash when the door started the cash box."""

import html
import json

import pytest

from players.money import cash_box
from poker.event.settling import BOX
from poker.refusal import Refusal
from tests.consoles import CONTROL, Person
from tests.pages import words

OFFERS = {sale: {"offered": True} for sale in ("rebuy", "re_entry", "add_on", "late_entry")}
SALES = {
    "rebuy": {"entry": "Ann"},
    "re_enter": {"entry": "Ann", "chips": 1_000},
    "add_on": {"entry": "Ann"},
    "enter": {"name": "Ed"},
    "enter_many": {"names": "Ed"},
}


def door_night(make_night, **settings):
    night = make_night("", start=False, offers=OFFERS, **settings)
    for name in ("Ann", "Bo", "Cy"):
        night.do("walk_in", name=name)
    night.do("start")
    return night


def sell(night, kind):
    values = SALES[kind] | ({"entry": night.entry("Ann").pk} if "entry" in SALES[kind] else {})
    return Person(night).send(kind, values), night.tournament.commands.latest("sequence")


def box_and_owed(night):
    tournament = night.tournament
    return cash_box.in_hand(tournament)[BOX], cash_box.unpaid(tournament).total()


@pytest.mark.parametrize("kind", SALES)
def test_it_is_paid_until_owes_is_tapped_and_undo_takes_the_cash_back(make_night, kind):
    night = door_night(make_night)
    toast, sale = sell(night, kind)
    assert "Paid $20 in cash Undo Owes $20" in words(toast)
    assert box_and_owed(night) == (80_00, 0)
    Person(night).send("owe", json.loads(html.unescape(dict(CONTROL.findall(toast.text))["owe"])))
    assert box_and_owed(night) == (60_00, 20_00)
    owed = night.tournament.commands.latest("sequence")
    with pytest.raises(Refusal, match="marked as not paid"):
        night.undo(sale)
    night.undo(owed)
    assert night.say("undo", command=sale.sequence).endswith("Give back $20 from the box")
    assert box_and_owed(night) == (60_00, 0)


def test_a_box_that_the_host_started_keeps_a_sale_owed(make_night):
    chosen, restarted = door_night(make_night, keeps_cash_box=True), door_night(make_night, seed=1)
    restarted.do("close_cash_box")
    restarted.do("open_cash_box")
    for night in (chosen, restarted):
        sell(night, "rebuy")
        assert box_and_owed(night) == (60_00, 20_00)


def test_a_program_and_a_table_still_sell_on_credit(make_night):
    night = door_night(make_night)
    night.do("rebuy", "Ann")
    night.tap("rebuy_at_table", "Bo")
    assert box_and_owed(night) == (60_00, 40_00)


def test_money_paid_in_advance_is_not_taken_twice(make_night):
    night = door_night(make_night)
    night.do("pay", "Ann", amount="15")
    toast, _ = sell(night, "rebuy")
    assert ("Paid $5 in cash" in words(toast), box_and_owed(night)) == (True, (80_00, 0))


def test_names_typed_before_the_start_have_not_paid(make_night):
    night = make_night("", start=False)
    night.do("walk_in", name="Ann")
    sell(night, "enter_many")
    assert box_and_owed(night) == (20_00, 20_00)


def test_it_holds_after_the_first_arrival_is_undone(make_night):
    night = make_night("", start=False, offers=OFFERS)
    first, *_ = [night.do("walk_in", name=name) for name in ("Di", "Ann", "Bo")]
    night.undo(first)
    night.do("start")
    sell(night, "rebuy")
    assert box_and_owed(night) == (60_00, 0)
