"""A planned night's prizes before everyone has come, and what the players' page leaves out."""

from datetime import date

import pytest

from tests.pages import words
from tests.players.leagues.pages import opened

HALVES = {"percents": [70_00, 30_00]}


@pytest.fixture
def plan(make_night):
    def plan(names="Ann Bo Cy Di", **settings):
        night = make_night("", start=False, planned_date=date(2026, 3, 20), **settings)
        for name in names.split():
            night.do("invite", name=name, reply="yes")
        return night

    return plan


def pages(director, night):
    return [words(director.get(f"/t/{night.code}/{page}")) for page in ("console/money", "")]


@pytest.mark.parametrize(
    ("terms", "now", "pool", "prizes"),
    [
        ({"buy_in": 0, "from_pot": 100_00, "is_final": True}, 100, 100, "1st $70 2nd $30"),
        ({"guarantee": 100_00}, 100, 100, "1st $70 2nd $30"),
        ({"added": 140_00, "fee": 5_00}, 140, 200, "1st $140 2nd $60"),
    ],
)
def test_promised_money_is_split_among_those_expected(plan, director, terms, now, pool, prizes):
    night = plan(ladder=HALVES, **terms)
    split = (
        f"a pool of ${pool}, with 4 players expected. They change if more or fewer play. {prizes}"
    )
    assert f"Prize pool ${now}" in pages(director, night)[0]
    assert all(split in page for page in pages(director, night))
    night.do("enter", name="Ann")
    assert all(split in page for page in pages(director, night))
    night.do("enter_many", names="Bo\nCy\nDi")
    assert all(f"Prizes {prizes}" in page for page in pages(director, night))


def test_the_host_can_set_amounts_before_anyone_has_come(plan, director):
    night = plan(buy_in=0, from_pot=100_00, is_final=True)
    url = f"/t/{night.code}/console/prizes"
    assert "With 4 players expected, the pool will be $100." in words(director.get(url))
    assert "1st $55 2nd $45" in words(opened(director, url)(way="amounts", amounts="55\n45"))


def test_with_nobody_expected_the_pool_is_not_said_to_be_empty(plan, director):
    money, _ = pages(director, plan("", guarantee=100_00))
    assert "Prizes The prizes will appear once there are players." in money
    assert "Prizes There is no money in the pool." in pages(director, plan())[0]


def test_only_the_host_is_warned_about_fixed_prizes(make_night, director):
    money, phone = pages(director, make_night(ladder={"fixed": [100_00]}))
    assert money.count("The pool of $80 cannot cover the fixed prizes of $100") == 1
    assert "1st $80" in phone
    assert "cannot cover" not in phone


def test_a_free_final_shows_no_zeros_before_anyone_has_come(plan, director):
    night = plan(buy_in=0, is_final=True, starting_stack=5_000, offers={})
    _, phone = pages(director, night)
    assert "Late entries Free, with 5,000 chips" in phone
    assert "$0" not in phone
    assert "Average stack" not in phone
    night.do("enter", name="Ann")
    assert "Average stack 5,000" in pages(director, night)[1]


def test_making_a_night_free_says_where_the_cut_is_changed(make_night, director):
    night = make_night(start=False, season_amount=5_00)
    assert (
        "The season's amount is $5, and a buy-in costs only $0. "
        "Lower it under Rebuys, bounties and fees, on the Money tab."
    ) in words(opened(director, f"/t/{night.code}/console/settings")(buy_in="0"))
