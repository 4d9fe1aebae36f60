"""Nights and templates from release 0.1, whose copies took in what had happened on the night."""

import pytest

from floor.planning import formats, settings_commands
from poker.event.chips import Chip
from tests.editing import Page
from tests.pages import words
from tests.plays import LEVELS, field
from tests.tournaments.test_sale_ends import edit, with_breaks_after
from tournaments import rulebook
from tournaments.models import Command, Template, Tournament

SHARES = {"percents": [6_000, 3_000, 1_000]}


def old(night):
    """That release did not record which night a new one repeats."""
    created = night.tournament.commands.get(kind="create")
    del created.details["like"]
    created.save()
    return night


def pay_the_bubble(night, amounts):
    """That release turned the whole ladder into amounts."""
    before = [night.tournament.ladder, None]
    paid = night.do("pay_bubble", amount="5")
    Command.objects.filter(pk=paid.pk).update(details=paid.details | {"before": before})
    Tournament.objects.filter(pk=night.pk).update(ladder={"amounts": amounts})


def old_template(night):
    tournament, content = night.tournament, formats.capture(night.tournament, whole=True)
    content["settings"] |= {"ladder": tournament.ladder, "offers": tournament.offers}
    content |= {"levels": tournament.schedule, "rules": rulebook.rows(tournament)}
    return Template.objects.create(name="Old", is_whole=True, content=content)


@pytest.fixture
def repeat(director):
    def post(source):
        path = f"/again/{source.pk}" if isinstance(source, Template) else "/again"
        page = director.post(path, {"last": getattr(source, "code", "")}, follow=True)
        return Tournament.objects.latest("pk"), words(page)

    return post


@pytest.fixture
def copy(make_night):
    def make(night, name):
        last = night.tournament
        copied = {n: getattr(last, n) for n in ("schedule", "starting_stack", "ladder", "offers")}
        new = make_night("", start=False, name=name, seed=name, **copied)
        new.do("enter_many", names=field(10).replace(" ", "\n"))
        return new

    return make


class TestCopiesOfAReplannedNight:
    @pytest.fixture
    def first(self, make_night):
        settings = {"schedule": LEVELS, "starting_stack": 10_000, "ladder": SHARES}
        night = old(make_night(field(10), name="Week 1", **settings))
        night.do("replan", finish_by="21:50")
        pay_the_bubble(night, [117_00, 58_00, 20_00, 5_00])
        return night

    def test_they_repeat_as_the_first_was_planned(self, first, copy, repeat):
        new, said = repeat(old(copy(old(copy(first, "Week 2")), "Week 3")))
        assert (new.schedule, new.ladder) == (LEVELS, SHARES)
        assert "The levels are as planned for Week 1 on 6 Mar 2026" in said
        assert "The prizes are 60/30/10 per cent again, as planned for Week 1" in said

    def test_also_if_the_second_was_replanned_and_paid_a_bubble(self, first, copy, repeat):
        second = old(copy(first, "Week 2"))
        second.do("start")
        second.do("replan", finish_by="22:30")
        pay_the_bubble(second, [113_00, 57_00, 20_00, 5_00, 5_00])
        new, _ = repeat(old(copy(second, "Week 3")))
        assert (new.schedule, new.ladder) == (LEVELS, SHARES)

    def test_levels_that_were_edited_since_stay_with_a_warning(self, director, first, copy, repeat):
        second = old(copy(first, "Week 2"))
        assert Page(director, "../levels", second).save(**{"form-0-minutes": 33})
        new, said = repeat(second)
        assert new.schedule == second.tournament.schedule
        assert "Some levels are as they were changed during Week 1" in said

    def test_a_night_of_this_release_has_those_levels_by_choice(self, first, copy, repeat):
        new, said = repeat(copy(first, "Week 2"))
        assert new.schedule == first.tournament.schedule
        assert "Week 1" not in said

    def test_a_template_keeps_its_levels_with_a_warning(self, first, repeat):
        new, said = repeat(old_template(first))
        assert (new.schedule, new.ladder) == (first.tournament.schedule, SHARES)
        assert "Its levels are as they were changed during Week 1" in said


class TestRebuysUntilTheFirstBreak:
    DOUBT = "Rebuys close after level 4, but the first break is after level 6"

    @pytest.fixture
    def night(self, make_night):
        offers = {"rebuy": {"offered": True, "until": 4}}
        night = old(make_night(start=False, schedule=with_breaks_after(4, 8), offers=offers))
        chip = Chip(25, "green")
        design = {"antes": "none", "chip_set": [chip], "breakdown": [(chip, 40)], "rebuys": 3}
        schedule = with_breaks_after(6)
        settings_commands.apply_design(
            night.tournament, schedule=schedule, origin=night.origin(), **design
        )
        return night

    def test_the_choice_is_recovered_where_the_journal_proves_it(self, night, repeat):
        new, said = repeat(night)
        assert new.offers["rebuy"] == {"offered": True, "until": 6, "until_break": True}
        assert "That is after level 6, though that night closed them after level 4" in said
        assert night.tournament.offer("rebuy").until == 4

    def test_a_copy_and_a_template_prove_nothing_so_the_host_is_told(self, night, copy, repeat):
        for source in (old(copy(night, "Week 2")), old_template(night)):
            new, said = repeat(source)
            assert new.offer("rebuy").until == 4
            assert self.DOUBT in said

    def test_a_level_that_was_typed_stays(self, director, night, repeat):
        for level in (3, 4):
            assert Page(director, "terms", night).save(rebuy_until=level)
        assert repeat(night)[0].offer("rebuy").until == 4

    def test_nothing_is_said_if_they_close_at_a_break(self, night, copy, repeat):
        edit(night, with_breaks_after(4))
        for source in (night, old(copy(night, "Week 2"))):
            assert "first break" not in repeat(source)[1]
