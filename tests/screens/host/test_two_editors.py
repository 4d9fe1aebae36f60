"""Two directors have one page open. Each saves, and neither undoes the other's work unasked."""

import pytest

from tests.editing import Page, chips
from tests.pages import words
from tests.plays import LEVELS
from tournaments import house
from tournaments.models import Template

# The page, a field with two new values, and another field with one.
PAGES = [
    ("settings", "buy_in", "30", "40", "name", "Saturday"),
    ("dealing", "seconds_to_act", "45", "60", "hide_stacks", "on"),
    ("seating", "most_tables", "3", "4", "penalty_ladder", "warning"),
    ("club", "club_name", "Aces", "Kings", "players_may_call", ""),
    ("chips", "chip-0-owned", "50", "60", "chip-1-colour", "red"),
    ("terms", "rebuy_price", "10", "15", "bounty", "5"),
    ("prizes", "note", "5", "10", "percents", "70 30"),
    ("../levels", "form-2-minutes", "15", "25", "form-3-big_blind", "450"),
    ("../rules", "form-0-label", "Phones", "Music", "form-1-penalty", "2 rounds"),
    ("/settings", "currency", "EUR", "GBP", "club_name", "Aces"),
    ("/settings", "form-0-label", "Phones", "Music", "chip-0-owned", "50"),
]
each_page = pytest.mark.parametrize(
    ("path", "field", "theirs", "mine", "other", "value"), PAGES, ids=[page[0] for page in PAGES]
)


@pytest.fixture
def night(make_night, director):
    night = make_night(schedule=LEVELS, ladder={"percents": [6_000, 4_000]})
    assert Page(director, "chips", night).save(**chips(25, 100))
    return night


@pytest.fixture
def open_page(director, night):
    return lambda path: Page(director, path, None if path.startswith("/") else night)


@each_page
def test_changes_to_different_things_both_stay(open_page, path, field, theirs, mine, other, value):
    phone = open_page(path)
    assert open_page(path).save(**{field: theirs})
    assert phone.save(**{other: value})
    stored = open_page(path).fields
    assert (stored[field], stored.get(other, "")) == (theirs, value)


@each_page
def test_changes_to_one_thing_are_questioned(open_page, path, field, theirs, mine, other, value):
    phone = open_page(path)
    assert open_page(path).save(**{field: theirs})
    assert not phone.save(**{field: mine})
    assert "since you opened this page" in words(phone.response)
    assert (phone.fields[field], open_page(path).fields[field]) == (mine, theirs)
    assert phone.save()
    assert open_page(path).fields[field] == mine


@each_page
def test_a_double_tap_saves_once(open_page, night, path, field, theirs, mine, other, value):
    page = open_page(path)
    assert page.save(**{field: mine})
    sequence = night.tournament.sequence
    assert page.save(**{field: mine})
    assert night.tournament.sequence == sequence


def test_a_new_name_from_an_old_page_leaves_the_pool(director, open_page, night):
    phone = open_page("settings")
    assert open_page("settings").save(buy_in="30")
    assert phone.save(name="Saturday")
    assert night.totals().pool == 120_00
    assert "kept too: Buy-in" in words(director.get(f"/t/{night.code}/console/more"))


@pytest.mark.parametrize(("path", "field"), [("settings", "buy_in"), ("terms", "bounty")])
def test_an_amount_typed_for_another_currency_is_questioned(open_page, path, field):
    phone = open_page(path)
    assert open_page("settings").save(currency="EUR")
    assert not phone.save(**{field: "5"})
    assert phone.save()


def test_a_stack_typed_before_the_start_is_not_dropped_in_silence(director, make_night):
    night = make_night(start=False)
    page = Page(director, "settings", night)
    night.do("start")
    assert not page.save(starting_stack="5000")
    assert "can no longer be changed" in words(page.response)


def test_prizes_saved_from_a_page_without_the_bubble_are_questioned(open_page, night):
    page = open_page("prizes")
    night.do("pay_bubble", amount="10")
    assert not page.save(percents="70 30")
    assert night.totals().prizes[-1] == 10_00


def test_a_rebuy_does_not_get_in_the_way_of_new_percentages(open_page, night):
    page = open_page("prizes")
    night.do("rebuy", "Ann")
    assert page.save(percents="70 30")


def test_levels_edited_while_they_were_replanned_are_questioned(director, make_night):
    night = make_night(schedule=LEVELS, starting_stack=10_000)
    edited, untouched = (Page(director, "../levels", night) for _ in range(2))
    night.do("replan", finish_by="21:30")
    replanned = night.tournament.schedule
    assert untouched.save()
    assert not edited.save(**{"form-3-minutes": 7})
    assert night.tournament.schedule == replanned
    assert edited.save()
    assert night.tournament.schedule[3].minutes == 7


def test_both_add_a_rule_and_a_double_tap_adds_it_once(open_page):
    count = len(house.current().rules)
    pages = {label: open_page("/settings") for label in ("Dogs", "Cats")}
    for label in ("Dogs", "Cats", "Cats"):
        assert pages[label].save(**{f"form-{count}-label": label})
    added = [rule[:2] for rule in house.current().rules[count:]]
    assert added == [[count + 1, "Dogs"], [count + 2, "Cats"]]


def test_a_template_saved_meanwhile_is_not_replaced_or_deleted_unasked(director, night, make_night):
    other = make_night(seed=1)
    assert Page(director, "template", night).save(name="Usual")
    saving, deleting = Page(director, "template", night), Page(director, "/templates")
    assert Page(director, "template", other).save(name="Usual")
    deleting.save(delete=Template.objects.get().pk)
    assert not saving.save(name="Usual")
    assert Template.objects.get().schedule == other.tournament.schedule
    assert saving.save()
    assert Template.objects.get().schedule == LEVELS
