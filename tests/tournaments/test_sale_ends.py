"""Rebuys that last until the first break, wherever it moves."""

import pytest

from floor import log_sentences
from floor.planning import formats, settings_commands
from poker.event.chips import Chip
from poker.event.schedules import Period
from tests.editing import Page, again, create
from tests.pages import words
from tests.plays import LEVELS
from tournaments import levels
from tournaments.commands import journal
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
    formats.save(make_night(schedule=with_breaks_after(6)).tournament, "Slow", whole=False)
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
        settings_commands.apply_design(
            night.tournament, schedule=schedule, origin=night.origin(), **design
        )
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


def edit_in_place(night, change):
    """Gives the command. The level on the clock keeps its row."""
    rows = levels.rows_of(night.tournament)
    change(rows)

    def perform(context):
        return levels.edit(context, rows=rows, antes="none", game="no_limit")

    return journal.run(night.pk, "edit_levels", perform, origin=night.origin(), request=None)


def inserting(at, period):
    return lambda rows: rows.insert(at, levels.Row(None, period))


def removing(*positions):
    return lambda rows: [rows.pop(at) for at in reversed(positions)]


@pytest.mark.parametrize(
    ("minutes", "change", "last", "said"),
    [
        (5, inserting(1, Period(5)), 1, "follow the first break, so their last level is now 1"),
        (65, removing(4), 8, "follow the first break, so their last level is now 8"),
        (65, removing(4, 9), 4, "There is no break, so the last level for rebuys is 4"),
        (45, inserting(1, Period(5)), 4, "Rebuys stay open, and their last level is 4"),
        (95, inserting(1, Period(5)), 4, "Rebuys closed after level 4, and stay closed"),
        (95, removing(4), 4, "Rebuys closed after level 4, and stay closed"),
        (95, lambda rows: rows.insert(7, rows.pop(4)), 4, "closed after level 4, and stay closed"),
        (95, removing(0), 3, "Rebuys closed after level 3, and stay closed"),
    ],
)
def test_an_edit_in_play_gives_their_last_level_and_can_be_undone(
    director, night, minutes, change, last, said
):
    planned = night.tournament.offers
    night.wait(minutes)
    done = edit_in_place(night, change)
    assert last_level(night) == last
    assert said in log_sentences.sentence(done)
    assert again(director, night).offers == planned
    night.undo(done)
    assert night.tournament.offers == planned


def test_a_typed_last_level_does_not_close_them_when_the_levels_are_renumbered(make_night):
    offers = {"rebuy": {"offered": True, "until": 3}}
    night = make_night(schedule=with_breaks_after(6), offers=offers)
    night.wait(45)
    done = edit_in_place(night, inserting(0, Period(20, 10, 20)))
    assert (night.clock()[0], last_level(night)) == ("level 4", 4)
    night.undo(done)
    assert night.tournament.offers == {**offers, "add_on": {"limit": 1}}


def test_undoing_a_break_that_closed_them_opens_them_again(night):
    done = edit_in_place(night, inserting(1, Period(5)))
    night.wait(30)
    night.undo(done)
    assert last_level(night) == 4


def test_the_editor_gives_the_new_last_level(director, night):
    assert Page(director, "../levels", night).save(**{"form-0-minutes": 25})
    assert "first break" not in words(director.get("/"))
    assert Page(director, "../levels", night).save(**{"form-2-is_break": "True"})
    said = "The levels are saved. Rebuys follow the first break, so their last level is now 2"
    assert said in words(director.get("/"))


def test_a_replan_that_drops_the_break_leaves_their_last_level(make_night):
    schedule = [*with_breaks_after(4, 9), *LEVELS[-1:]]
    night = make_night(schedule=schedule, offers=UNTIL_THE_BREAK, starting_stack=1_250)
    night.do("replan", finish_by="20:42")
    assert not night.tournament.schedule[4].is_break
    assert last_level(night) == 4


def test_with_no_break_the_level_is_named(director):
    said = "There is no break, so the last level for rebuys is 2"
    new = create(director, rebuys="break", preset="wsop2004")
    assert said in words(director.get("/"))
    again(director, new)
    assert said in words(director.get("/"))


def test_a_design_opens_them_until_its_break_though_the_old_levels_had_none(make_night):
    night, chip = make_night(start=False, offers={}, schedule=with_breaks_after()), Chip(25)
    design = {"antes": "none", "chip_set": [chip], "breakdown": [(chip, 40)], "rebuys": 3}
    schedule = with_breaks_after(6)
    settings_commands.apply_design(
        night.tournament, schedule=schedule, origin=night.origin(), **design
    )
    assert last_level(night) == 6
