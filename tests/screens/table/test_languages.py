"""The table screen reads the night's language. The log and the dealer's screen stay in English."""

import json
import re
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from common import catalogs
from tests.pages import words
from tests.plays import field
from tests.screens.table.test_table_screen import Screen, console


@pytest.fixture
def table(night):
    night.do("set_language", language="de")
    return Screen(night)


def test_a_bust_is_german_at_the_table_and_english_in_the_log(director, night, table):
    assert table.tap("bust", "Bo", offer=True) == "Bo ist raus: 4. Platz Rückgängig"
    assert "Bo ist raus. Wieder einsteigen?" in table.read()
    assert "Zuletzt hier" in table.read("screen/more")
    assert "Bo is out in 4" in console(director, night, "log")
    assert table.tap("undo") == "Rückgängig gemacht: Bo ist raus: 4. Platz"


def test_the_time_of_the_last_tap_is_in_the_nights_zone(make_night):
    night = make_night(time_zone="Asia/Tokyo", language="de", locale="de")
    table = Screen(night)
    table.tap("bust", "Bo")
    there = timezone.now().astimezone(ZoneInfo("Asia/Tokyo"))
    assert f"Zuletzt hier, um {there:%H:%M}" in table.read("screen/more")


def test_refusals_and_questions_are_translated(night, table):
    shown = night.tournament.sequence
    night.do("rebuy", "Cy")
    assert table.tap("bust", "Cy", as_of=shown) == (
        "Die Turnierleitung hat gerade das eingetragen: „Rebuy für Cy“. Trotzdem ausführen"
    )
    bo = night.entry("Bo").pk
    unreadable = table.tap("bust_many", out=bo, **{f"stacks-{bo}": "viele"})
    assert unreadable == "Bo: „viele“ ist keine Chipzahl."
    table.tap("bust", "Bo")
    assert table.tap("bust", "Bo") == "Bo ist schon raus."
    assert table.tap("call_director") == "Tisch 1 ruft die Turnierleitung"


def test_the_same_address_is_english_while_it_follows_the_hands(table):
    assert '<html lang="de">' in table.client.get(table.path).text
    table.tap("follow_hands")
    page = table.client.get(table.path).text
    assert '<html lang="en">' in page
    assert 'id="words"' not in page
    assert table.tap("call_director") == "Table 1 calls the director"


def test_what_a_table_stores_does_not_depend_on_its_language(make_night):
    def stored(language):
        night = make_night(field(3), offers={}, ladder={"words": ["a cup", "a hat", "a pen"]})
        night.do("set_language", language=language)
        table, out = Screen(night), [night.entry(name).pk for name in ("P1", "P2")]
        table.tap("bust_many", out=",".join(map(str, out)))
        details = night.tournament.commands.get(kind="bust_many").details
        return [each["words"] for each in details["out"]]

    assert stored("fr") == stored("en") == ["a hat and a pen (shared)"] * 2


def test_a_page_carries_the_scripts_sentences_and_no_others(table):
    page = table.client.get(table.path)
    carried = json.loads(re.search(r'id="words"[^>]*>(.*?)</script>', page.text)[1])["sentences"]
    assert carried["Sound on"] == "Ton an"
    assert "Turnierleitung rufen" in words(page)
    assert "Call the director" not in carried


@pytest.mark.parametrize(
    ("locale", "zero_is_singular"), [("de", False), ("es", False), ("fr", True), ("pt_BR", True)]
)
def test_scripts_are_told_which_numbers_are_singular(locale, zero_is_singular):
    forms = catalogs.for_scripts(locale)["forms"]
    singular = [number for number, form in enumerate(forms) if form == "0"]
    assert singular == ([0, 1] if zero_is_singular else [1])
