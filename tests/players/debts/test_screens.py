"""Who sees a debt that has carried over, and what showing it costs."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from screens.live import snapshots
from screens.live.redraws import Refresher
from screens.live.snapshots import TV, Audience
from screens.phone.page_data import TABS
from tests.consoles import Person
from tests.pages import tap, words
from tests.players.debts.weeks import debt_of, pay, tick

FLOOR, CASH = Audience("console", tab="floor"), Audience("console", tab="cash")


def page(client, night, path=""):
    return words(client.get(f"/t/{night.code}/console/{path}"))


@pytest.mark.parametrize("has_a_box", [False, True])
def test_it_shows_beside_the_player_and_in_the_cash_box(weeks, director, has_a_box):
    old, new = weeks.with_a_debt(), weeks.next(keeps_cash_box=has_a_box)
    gus = new.entry("Gus")
    assert "Gus owes $20 from week 1" in page(director, new)
    assert "owes $20 from week 1" in page(director, new, f"player/{gus.pk}").lower()
    assert "Gus owes $20, which may be for Ann From week 1" in page(director, new, "cash")
    assert "If not, the money is for Ann" in page(director, new, f"debts/{gus.player_id}")
    assert "What the box pays counts as handed over" in page(director, old, "cash")

    host = Person(new)
    host.send("pay_debt", host.look(f"debts/{gus.player_id}", "pay_debt"))
    assert "$20 in cash. It is for Ann, unless they have had it From week 1" in page(
        director, new, "cash"
    )
    assert "$20 in cash. It is for Ann" in words(director.get(f"/t/{new.code}/print/cash"))
    assert "Gus pays Ann $20 Paid later, at week 2" in page(director, old, "cash")
    assert "won $80 May be owed $20 from week 1 gets $60" in page(director, old, "cash")
    tick(old, "the box", "Ann")
    assert "Everyone is square" not in page(director, old, "cash")
    pay(old, "Ann", "transfer")
    assert "Everyone is square" in page(director, old, "cash")


def test_the_door_shows_it_and_a_check_in_does_not_settle_it(weeks, director, make_night):
    weeks.with_a_debt()
    new = make_night("", start=False, seed=9)
    guest = new.do("invite", name="Gus", reply="yes").details["guest"]
    assert "Gus owes $20 from week 1" in page(director, new)
    assert "Owes $20 from week 1" in page(director, new, f"guest/{guest}")
    found = director.get(reverse("door-search", args=[new.code]), {"q": "gu"})
    assert "Gus owes $20 from week 1" in words(found)
    toast = words(tap(director, new, "console/do/check_in", guest=guest))
    assert "Not settled: Gus owes $20 from week 1" in toast


def test_a_helper_takes_the_money_but_cannot_write_it_off(weeks):
    _, new, helper = weeks.with_a_debt(), weeks.next("Bo Cy"), Client()
    helper.get(f"/helper/{new.tournament.helper_secret}")
    debt = debt_of(new, "Gus")
    assert "Gus owes $20, which may be for Ann" in page(helper, new, "cash")
    assert "Only the director" in words(tap(helper, new, "console/do/write_off", debt=debt))
    assert "It is for Ann" in words(tap(helper, new, "console/do/pay_debt", debt=debt))


def test_the_room_never_sees_it(weeks):
    weeks.with_a_debt(name="Old night")
    new = weeks.next()
    public = [TV, Audience("dealer", 1), *(Audience("phone", tab=tab) for tab in TABS)]
    for step in (lambda: None, lambda: pay(new, "Gus")):
        step()
        shown = [snapshots.content(new.tournament, each, timezone.now()) for each in public]
        shown += [new.state(), Client().get(f"/t/{new.code}/me/{new.entry('Gus').player_id}").text]
        assert [
            w for w in ("Old night", "owes", "is owed", "be owed", "earlier") if w in str(shown)
        ] == []


def test_an_open_console_follows_the_other_night(weeks):
    old, new = weeks.with_a_debt(), weeks.next()

    def watch(night, audience):
        refresher, showing = Refresher(night.pk), {}

        def html():
            night.wait(seconds=1)
            refresher.refresh({audience: audience in showing}, showing.__setitem__)
            return json.loads(showing[audience])["html"]

        return html

    floor, old_box = watch(new, FLOOR), watch(old, CASH)
    assert "from week 1" in floor()
    ticked = tick(old, "Gus", "Ann")
    assert "from week 1" not in floor()
    old.undo(ticked)
    assert "Paid later" not in old_box()
    pay(new, "Gus")
    assert "Paid later" in old_box()


def test_queries_do_not_grow_with_the_nights(weeks):
    def counts():
        night = weeks.next()
        refresher, watching = Refresher(night.pk), dict.fromkeys([FLOOR, CASH], True)
        with CaptureQueriesContext(connection) as queries:
            pay(night, "Gus")
            refresher.refresh(watching, lambda *_: None)
        return len(queries)

    weeks.with_a_debt()
    few = counts()
    for _ in range(8):
        weeks.with_a_debt()
    assert counts() == few
