"""Templates, and playing the same as last time."""

import pytest

from floor.planning import formats
from tests.pages import form_fields, words
from tests.plays import LEVELS
from tournaments.commands.journal import Origin
from tournaments.models import League, Template, Tournament


@pytest.fixture
def night(make_night):
    return make_night(schedule=LEVELS, starting_stack=10_000)


class TestTemplates:
    def test_same_as_last_time_copies_all_but_the_players_and_a_double_tap_makes_one(
        self, director, make_night
    ):
        last = make_night(schedule=LEVELS, bounty=5_00, ladder={"percents": [6_000, 4_000]})
        last.do("edit_table", table=1, name="Kitchen", seats=6)
        for _ in range(2):
            director.post("/again", {"last": last.code, "key": "k"})
        (new,) = Tournament.objects.exclude(pk=last.pk)
        assert (new.schedule, new.bounty, new.ladder, new.status) == (
            LEVELS,
            5_00,
            last.tournament.ladder,
            "setup",
        )
        assert "The 4 from last time" in words(director.get(f"/t/{new.code}/console/join"))
        assert "Kitchen" in words(director.get(f"/t/{new.code}/console/room"))

    @pytest.mark.parametrize(
        ("name", "following"),
        [("Week 9", "Week 10"), ("Fridays #3", "Fridays #4"), ("Cup 2026", "Cup 2026")],
    )
    def test_a_numbered_night_counts_on(self, director, make_night, name, following):
        director.post("/again", {"last": make_night(name=name).code})
        assert Tournament.objects.latest("pk").name == following

    def again(self, director, last):
        director.post("/again", {"last": last.code})
        return Tournament.objects.latest("pk").league

    def test_a_copy_joins_only_a_season_that_is_linked_to_follow(self, director, make_night):
        old = League.objects.create(name="2025", code="OLD")
        last = make_night(league_id=old.pk)
        formats.save(last.tournament, "Fridays", whole=True)
        assert self.again(director, last) == old
        League.objects.create(name="Tuesdays", code="TUE")
        assert self.again(director, last) == old
        new = League.objects.create(name="2026", code="NEW", follows=old)
        last.wait(60)
        assert self.again(director, last) == new
        assert formats.play_again(Template.objects.get(), Origin("again")).league == new
        assert self.again(director, make_night(seed=1)) is None

    def test_a_copy_stays_out_of_a_league_that_runs_alongside(self, director, make_night):
        ours, other = (League.objects.create(name=code, code=code) for code in ("THU", "FRI"))
        make_night(league_id=other.pk).wait(60)
        assert self.again(director, make_night(seed=1, league_id=ours.pk)) == ours

    def test_replacing_a_template_changes_no_tournament_that_came_from_it(
        self, director, night, make_night
    ):
        director.post(f"/t/{night.code}/console/template", {"name": "Slow", "what": "structure"})
        typed = {"preset": f"saved-{Template.objects.get().pk}"}
        director.post("/new", form_fields(director.get("/new").text) | typed)
        made = Tournament.objects.latest("pk")
        director.post(
            f"/t/{make_night(seed=1).code}/console/template", {"name": "Slow", "what": "structure"}
        )
        assert (made.schedule, made.starting_stack) == (LEVELS, 10_000)
        assert Template.objects.get().schedule != LEVELS
