"""The question that is asked when a tap was made without seeing what somebody else did."""

import html
import json
import re

import pytest
from django.test import Client

from tests.consoles import CONTROL, HARMLESS, QUESTIONED, Person, outcome, two_tables
from tests.pages import words
from tests.plays import finish


@pytest.fixture
def night(make_night):
    return two_tables(make_night)


@pytest.fixture
def host(night):
    return Person(night)


def test_it_says_what_happened_and_offers_to_go_ahead(night, host):
    sheet = host.look(f"player/{night.entry('Bo').pk}", "penalise") | {"rule": 2}
    night.do("penalise", "Bo", rule=1)
    asked = host.send("penalise", sheet)
    assert words(asked) == (
        "Somebody has just done this: “Bo sits out 15 minutes for rule 1”. Do it anyway"
    )
    anyway = json.loads(html.unescape(re.search(r'data-values="(.*?)"', asked.text)[1]))
    assert outcome(host.send("penalise", anyway)) == HARMLESS
    assert night.entry("Bo").penalties.count() == 2


def test_what_happens_to_other_players_raises_none(night, host):
    sheet = host.look(f"player/{night.entry('Bo').pk}", "penalise") | {"rule": 1}
    night.do("penalise", "Cy", rule=1)
    night.undo(night.do("penalise", "Bo", rule=3))
    assert outcome(host.send("penalise", sheet)) == HARMLESS


def test_one_offence_is_questioned_from_a_fresh_sheet_too(night, host):
    night.do("penalise", "Bo", rule=1)
    for minutes, expected in ((1, QUESTIONED), (2, HARMLESS)):
        night.wait(minutes)
        sheet = host.look(f"player/{night.entry('Bo').pk}", "penalise") | {"rule": 1}
        assert outcome(host.send("penalise", sheet)) == expected


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [("next_level",) * 2, ("next_hand",) * 2, ("miss_hand",) * 2, ("pause", "resume")],
)
def test_so_is_what_a_helper_did_a_moment_ago(night, host, theirs, mine):
    night.do("penalise", "Bo", rule=1, penalty="3 hands")
    if mine == "next_hand":
        night.do("start_hand_for_hand")
    helper = Person(night)
    helper.client = Client()
    helper.client.get(f"/helper/{night.tournament.helper_secret}")
    helper.send(theirs, helper.look("", theirs))
    night.wait(0, 2)
    assert "The helper has just" in words(host.send(mine, host.look("", mine)))
    assert outcome(helper.send(mine, helper.look("", mine))) == HARMLESS


def test_so_is_a_level_that_has_run_out(night, host):
    button = host.look("", "next_level")
    night.wait(21)
    assert "The clock has just moved on to the break" in words(host.send("next_level", button))


def test_so_is_a_bust_from_a_sheet_that_missed_the_rebuy(night, host):
    button = host.look(f"player/{night.entry('Bo').pk}", "bust")
    finish(night, "Bo").do("rebuy", "Bo")
    assert "Bo rebuys" in words(host.send("bust", button))
    assert not night.places()


def test_so_is_an_undo_whose_preview_is_out_of_date(night, host):
    bust = night.do("bust", "Bo")
    preview = host.client.post(f"{host.console}undo/{bust.sequence}").text
    button = json.loads(html.unescape(CONTROL.search(preview)[2]))
    night.do("bust", "Cy")
    assert outcome(host.send("undo", button)) == QUESTIONED


def test_a_program_is_never_asked(night):
    night.do("penalise", "Bo", rule=1)
    night.do("penalise", "Bo", rule=1)
    night.do("next_level")
    night.do("next_level")
    assert (night.entry("Bo").penalties.count(), night.clock()[0]) == (2, "level 2")
