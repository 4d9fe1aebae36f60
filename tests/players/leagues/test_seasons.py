"""Starting, linking, changing and deleting leagues, through their pages."""

import pytest

from floor.planning import formats
from players import placings
from players.leagues import league_table, seasons
from poker.refusal import Refusal
from tests.pages import form_fields, words
from tests.players.leagues.pages import newest, next_night_button, opened
from tournaments.models import League, Template, Tournament


def finish(night):
    for name in ("Di", "Cy", "Bo"):
        night.do("bust", name)
    return night


def points(night):
    return sorted(result.points // 1_000 for result in placings.results(night.tournament))


@pytest.fixture
def friday(db):
    scoring = {"formula": "table", "table": [10_000, 6_000], "attendance": 1_000, "best": 8}
    return League.objects.create(name="Friday 2026", code="FRI", knockout=500, **scoring)


class TestStartingALeague:
    def test_a_double_tap_makes_one(self, director, night):
        finish(night)
        save = opened(director, "/leagues/new")
        pages = [save(name="Fridays", nights=[night.pk]) for _ in range(2)]
        league = League.objects.get()
        assert [page.redirect_chain for page in pages] == [[(f"/league/{league.code}", 302)]] * 2
        assert points(night) == [1, 2, 3, 4]

    def test_two_people_cannot_both_start_it(self, director):
        first, second = opened(director, "/leagues/new"), opened(director, "/leagues/new")
        first(name="Fridays")
        assert "already a league called FRIDAYS" in words(second(name="FRIDAYS"))
        assert League.objects.count() == 1

    def test_a_page_of_an_earlier_release_still_works(self, director):
        director.post("/leagues/new", {"name": "Fridays", "formula": "linear"})
        assert League.objects.get().name == "Fridays"

    def test_it_takes_nothing_from_another_league(self, director, friday):
        opened(director, "/leagues/new")(name="Tuesday")
        tuesday = League.objects.get(name="Tuesday")
        assert (tuesday.follows, tuesday.formula, tuesday.best) == (None, "linear", None)
        assert friday.latest_season == friday


class TestSeasons:
    def test_a_new_one_copies_the_scoring_and_each_page_leads_to_the_other(
        self, director, client, friday
    ):
        assert 'href="/league/FRI/next-season"' in director.get("/league/FRI").text
        save = opened(director, "/league/FRI/next-season")
        assert "already" not in words(save()) + words(save())
        new = League.objects.exclude(pk=friday.pk).get()
        assert (new.name, new.follows, new.best) == ("Friday 2027", friday, 8)
        assert new.scoring == friday.scoring
        assert f'href="/league/{new.code}"' in client.get("/league/FRI").text
        assert 'href="/league/FRI"' in client.get(f"/league/{new.code}").text
        assert "Friday 2027 Follows Friday 2026 0 nights" in words(director.get("/leagues"))
        assert "Earlier seasons Friday 2026" in words(director.get("/leagues"))

    def test_the_second_person_to_start_it_is_shown_the_first_one(self, director, friday):
        first, second = (opened(director, "/league/FRI/next-season") for _ in range(2))
        first()
        assert "has a next season already" in words(second(name="Winter"))
        assert League.objects.count() == 2

    @pytest.mark.parametrize(
        ("old", "new"),
        [
            ("Season 9", "Season 10"),
            ("Club 2026/27", "Club 2027/28"),
            ("2026-2027", "2027-2028"),
            ("The 5 dollar game", ""),
        ],
    )
    def test_its_name_is_counted_on(self, db, old, new):
        assert seasons.after(League(name=old)).name == new

    def test_older_seasons_are_linked_by_hand_but_never_in_a_circle(self, director, friday):
        second, third = (League.objects.create(name=code, code=code) for code in ("TWO", "THREE"))
        stale = opened(director, "/league/FRI/edit")
        opened(director, "/league/TWO/edit")(follows=friday.pk)
        opened(director, "/league/THREE/edit")(follows=second.pk)
        assert friday.latest_season == third
        assert "not one of the choices" in words(stale(follows=third.pk))
        assert "not one of the choices" in words(
            opened(director, "/leagues/new")(name="Rival", follows=friday.pk)
        )
        opened(director, "/league/THREE/edit")(follows="")
        assert friday.latest_season == second


class TestTheNextNight:
    def test_it_stays_in_its_league_when_another_has_been_started(
        self, director, friday, make_night
    ):
        finish(make_night(league_id=friday.pk, name="Week 3")).wait(60)
        opened(director, "/leagues/new")(name="Tuesday")
        next_night_button(director, friday)()
        assert (newest().name, newest().league) == ("Week 4", friday)

    def test_the_first_is_not_named_after_another_leagues(self, director, friday, make_night):
        make_night(name="Tuesday, week 9")
        assert form_fields(director.get(f"/new?league={friday.pk}").text)["name"] == "Poker night"

    def test_home_and_the_old_season_lead_to_the_new_one(self, director, friday, make_night):
        finish(make_night(league_id=friday.pk))
        opened(director, "/league/FRI/next-season")()
        assert "Same as last time Test night · Fri 6 Mar · $20 · Friday 2027" in words(
            director.get("/")
        )
        assert "Friday 2027 The next season Change this season" in words(
            director.get("/league/FRI")
        )

    def test_each_season_makes_its_own(self, director, friday, make_night):
        finish(make_night(league_id=friday.pk, buy_in=35_00)).wait(60)
        opened(director, "/league/FRI/next-season")()
        for season in (friday.latest_season, friday):
            next_night_button(director, season)()
            assert (newest().league, newest().buy_in) == (season, 35_00)

    def test_two_people_make_one(self, director, friday, make_night):
        finish(make_night(league_id=friday.pk))
        first, second = (next_night_button(director, friday) for _ in range(2))
        assert first().redirect_chain == first().redirect_chain == second().redirect_chain
        assert friday.tournaments.count() == 2

    def test_a_page_from_before_the_latest_night_makes_none(self, director, friday, make_night):
        finish(make_night(league_id=friday.pk))
        stale = next_night_button(director, friday)
        finish(make_night(league_id=friday.pk, name="Week 2", seed=1))
        assert "the latest one is now Week 2" in words(stale())
        assert friday.tournaments.count() == 2


class TestAnOldPage:
    def test_keeps_scoring_that_was_changed_since(self, director, friday):
        phone = opened(director, "/league/FRI/edit")
        opened(director, "/league/FRI/edit")(knockout="2")
        assert "is kept too: For a knockout" in words(phone(name="Fridays"))
        assert League.objects.values_list("name", "knockout").get() == ("Fridays", 2_000)

    def test_is_questioned_where_both_changed_it(self, director, friday):
        phone = opened(director, "/league/FRI/edit")
        opened(director, "/league/FRI/edit")(knockout="2")
        assert "was changed to “2”" in words(phone(knockout="3"))
        assert League.objects.get().knockout == 2_000

    def test_changes_only_the_nights_that_its_sender_ticked_or_unticked(
        self, director, friday, make_night
    ):
        stays, left, leaves = (make_night(league_id=friday.pk, seed=seed) for seed in range(3))
        joins = make_night(seed=3)
        phone = opened(director, "/league/FRI/edit")
        opened(director, "/league/FRI/edit")(nights=[stays.pk, leaves.pk])
        joined = make_night(league_id=friday.pk, seed=4)
        phone(nights=[stays.pk, left.pk, joins.pk])
        assert {night.pk for night in friday.tournaments.all()} == {stays.pk, joins.pk, joined.pk}

    def test_is_told_of_a_night_that_another_league_has_taken(self, director, friday, night):
        phone = opened(director, "/league/FRI/edit")
        opened(director, "/leagues/new")(name="Tuesday", nights=[night.pk])
        assert "Test night counts in Tuesday now" in words(phone(nights=[night.pk]))
        assert night.tournament.league.name == "Tuesday"

    def test_leaves_a_head_count_night_in_the_league(self, director, friday, make_night):
        night = make_night("", heads=6, league_id=friday.pk)
        opened(director, "/league/FRI/edit")(name="Fridays")
        assert night.tournament.league.name == "Fridays"


class TestDeleting:
    def test_it_asks_and_then_keeps_the_nights_without_their_points(
        self, director, friday, make_night
    ):
        night = finish(make_night(league_id=friday.pk, season_cut=10))
        prizes = night.state()["prizes"]
        assert 'href="/league/FRI/delete"' in director.get("/league/FRI/edit").text
        question = words(director.get("/league/FRI/delete"))
        assert "Its nights are kept" in question
        assert "set aside $8" in question
        assert points(night) == [1, 1, 7, 11]
        delete = opened(director, "/league/FRI/delete")
        assert "Friday 2026 is deleted" in words(delete())
        assert delete().redirect_chain == [("/leagues", 302)]
        assert not League.objects.exists()
        assert (points(night), night.state()["prizes"]) == ([0, 0, 0, 0], prizes)

    def test_a_night_that_joined_since_is_questioned(self, director, friday, make_night):
        delete = opened(director, "/league/FRI/delete")
        finish(make_night(league_id=friday.pk))
        assert "to Friday 2026, with 1 night" in words(delete())
        assert len(league_table.standings(friday)) == 4

    def test_the_seasons_on_either_side_are_linked(self, director, friday):
        middle = League.objects.create(name="Middle", code="MID", follows=friday)
        last = League.objects.create(name="Last", code="LAST", follows=middle)
        opened(director, "/league/MID/delete")()
        assert friday.later_seasons == [last]

    def test_a_template_that_was_in_it_makes_a_night_of_no_league(
        self, director, friday, make_night
    ):
        formats.save(make_night(league_id=friday.pk).tournament, "Usual", whole=True)
        opened(director, "/league/FRI/delete")()
        director.post(f"/again/{Template.objects.get().pk}")
        assert list(Tournament.objects.values_list("league", flat=True)) == [None, None]

    def test_a_night_that_repeats_one_of_its_own_takes_no_cut(self, director, friday, make_night):
        night = finish(make_night(league_id=friday.pk, season_cut=10))
        formats.save(night.tournament, "Usual", whole=True)
        opened(director, "/league/FRI/delete")()
        for path in ("/again", f"/again/{Template.objects.get().pk}"):
            said = words(director.post(path, {"last": night.code}, follow=True))
            assert (newest().league, newest().season_cut) == (None, 0)
            assert (
                "Its league was deleted, so this night is in none, and no longer takes 10%" in said
            )

    def test_a_cut_that_is_still_taken_is_pointed_out(self, director, friday, make_night):
        make_night(league_id=friday.pk, season_cut=10)
        assert "Test night still takes 10%" in words(opened(director, "/league/FRI/delete")())
        alone = make_night(seed=1, season_cut=5)
        said = words(director.post("/again", {"last": alone.code}, follow=True))
        assert "It takes 5% for a season's pot, but it is in no league" in said

    def test_undo_cannot_put_a_night_back_into_it(self, director, friday, make_night):
        night = make_night(league_id=friday.pk)
        opened(director, "/league/FRI/delete")()
        with pytest.raises(Refusal, match="deleted"):
            night.undo(night.tournament.commands.latest("sequence"))
