"""Rebuys that last until the first break, wherever it moves."""

import pytest

from floor import opening, repeating
from poker.event.chips import Chip
from poker.event.schedules import Period
from tests.editing import Page, again, create
from tournaments import journal, levels
from tournaments.models import Template

UNTIL_THE_BREAK = {"rebuy": {"offered": True, "until_break": True}}


def with_breaks_after(*numbers):
    rows = ([Period(20, 25 * n, 50 * n), *[Period(10)] * (n in numbers)] for n in range(1, 11))
    return [period for row in rows for period in row]


def edit(night, schedule):
    def perform(context):
        rows = levels.as_rows(context.tournament, schedule, context.now)
        return levels.edit(context, rows=rows, antes="none", game="no_limit")

    return journal.run(night.pk, "edit_levels", perform, origin=night.origin(), request=None)


def last_level(night):
    return night.tournament.offer("rebuy").until


@pytest.fixture
def night(make_night):
    return make_night(schedule=with_breaks_after(4, 8), offers=UNTIL_THE_BREAK)


def test_they_follow_levels_that_are_brought_in_after_the_night_is_created(director, make_night):
    repeating.save(make_night(schedule=with_breaks_after(6)).tournament, "Slow", whole=False)
    new = create(director, rebuys="break", preset="import-levels")
    assert new.offer("rebuy").until == 4
    draft = Page(director, f"/t/{new.code}/levels/import?saved={Template.objects.get().pk}")
    draft.path = f"/t/{new.code}/levels"
    assert draft.save()
    new = journal.load(new.pk)
    assert (new.offer("rebuy").until, new.antes) == (6, "every_player")


@pytest.mark.parametrize("offers", [{}, UNTIL_THE_BREAK])
def test_they_follow_designed_levels(make_night, offers):
    night = make_night(start=False, offers=offers)
    chip = Chip(25, "green")
    design = {"antes": "none", "chip_set": [chip], "breakdown": [(chip, 40)], "rebuys": 3}
    for number in (6, 5):
        schedule = with_breaks_after(number)
        opening.apply_design(night.tournament, schedule=schedule, origin=night.origin(), **design)
        assert last_level(night) == number


def test_they_follow_an_edit_in_play_and_its_undo(director, night):
    moved = edit(night, with_breaks_after(6))
    assert (last_level(night), again(director, night).offer("rebuy").until) == (6, 4)
    night.undo(moved)
    assert last_level(night) == 4


def test_removing_a_break_that_is_over_does_not_reopen_them(night):
    night.wait(100)
    edit(night, with_breaks_after(8))
    edit(night, with_breaks_after(9))
    assert last_level(night) == 4


@pytest.mark.parametrize(("typed", "then"), [({"rebuy_price": "10"}, 6), ({"rebuy_until": "3"}, 3)])
def test_only_typing_another_last_level_stops_them_following(director, night, typed, then):
    assert Page(director, "terms", night).save(**typed)
    edit(night, with_breaks_after(6))
    assert last_level(night) == then
