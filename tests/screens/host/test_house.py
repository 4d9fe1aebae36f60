"""The house's settings, and how they reach tonight's tournament and later ones."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.editing import Page, again, chips, create
from tests.pages import words
from tests.plays import finish
from tournaments import house, rulebook
from tournaments.models import League, Tournament


def picture(size=9):
    data = io.BytesIO()
    Image.new("1", (size, size)).save(data, "PNG")
    return SimpleUploadedFile("logo.png", data.getvalue())


def look(tournament):
    values = [chip.value for chip in tournament.chips]
    return values, rulebook.rows(tournament)[0].label, tournament.club_name, bool(tournament.logo)


def set_up(director, night, **scope):
    assert Page(director, "chips", night).save(**chips(25, 100), **scope)
    assert Page(director, "../rules", night).save(**{"form-0-label": "Phones"}, **scope)
    assert Page(director, "club", night).save(club_name="Aces", picture=picture(), **scope)


SET_UP = ([25, 100], "Phones", "Aces", True)


def test_home_leads_to_leagues_players_and_settings(director):
    assert "Leagues Players Settings" in words(director.get("/"))


def test_what_is_listed_while_setting_up_is_there_next_week(director, night):
    set_up(director, night)
    assert look(again(director, night)) == look(create(director)) == SET_UP


def test_unless_it_was_for_that_night_only(director, night):
    usual = look(night.tournament)
    set_up(director, night, scope="night")
    assert (look(night.tournament), look(again(director, night))) == (SET_UP, usual)


def test_undoing_it_takes_it_out_of_the_house_too(director, night):
    usual = look(night.tournament)
    set_up(director, night)
    for command in night.tournament.commands.order_by("-sequence")[:3]:
        night.undo(command)
    assert look(create(director)) == usual


def test_a_finished_night_does_not_change_the_house_unasked(director, night):
    usual = look(night.tournament)
    set_up(director, finish(night, "Bo", "Cy", "Di"))
    assert look(create(director)) == usual


def test_nor_does_a_night_whose_chips_differ_from_the_houses(director, night):
    assert Page(director, "/settings").save(**chips(5, 25), nights=[])
    page = Page(director, "chips", night)
    assert "The house has different ones" in words(page.response)
    assert page.save(**chips(25, 100))
    assert [chip.value for chip in house.current().chips] == [5, 25]


def test_settings_reach_tonight_and_later_nights_but_not_earlier_ones(director, make_night):
    earlier, tonight = finish(make_night("Ann Bo"), "Bo"), make_night(seed=1)
    usual = look(earlier.tournament)
    typed = {"form-0-label": "Phones", "club_name": "Aces", "picture": picture(), **chips(25, 100)}
    assert Page(director, "/settings").save(
        **typed, time_zone="Europe/Berlin", currency="EUR", theme="plum", sounds=["level"]
    )
    assert "Test night stays in USD" in words(director.get("/"))
    later = create(director)
    assert (look(earlier.tournament), earlier.tournament.time_zone) == (usual, "Europe/Athens")
    for tournament, currency in ((tonight.tournament, "USD"), (later, "EUR")):
        assert (look(tournament), tournament.currency) == (SET_UP, currency)
        assert (tournament.time_zone, tournament.theme) == ("Europe/Berlin", "plum")
        assert "break" in tournament.muted
        assert "level" not in tournament.muted


def test_saving_unchanged_settings_changes_nothing(director, night):
    before = house.values_of(house.current(), *house.COPIED, "rules"), night.tournament.sequence
    assert Page(director, "/settings").save()
    assert before == (
        house.values_of(house.current(), *house.COPIED, "rules"),
        night.tournament.sequence,
    )


def test_a_chosen_logo_outlasts_a_mistake_elsewhere_on_the_page(director):
    page = Page(director, "/settings")
    assert not page.save(picture=picture(), **chips(25, 25))
    assert "Two chips are worth 25" in words(page.response)
    assert page.save(**chips(25, 100))
    assert house.current().logo


class TestNewTournament:
    def test_one_line_shows_the_house_and_changes_it(self, director):
        assert "UTC time · USD · 1,234.50 Change" in words(director.get("/new"))
        create(director, time_zone="Europe/Berlin", currency="EUR", locale="de")
        assert "Europe/Berlin time · EUR · 1.234,50" in words(director.get("/new"))

    def test_or_only_that_night(self, director):
        assert create(director, currency="JPY", buy_in="3000", scope="night").currency == "JPY"
        following = create(director)
        assert (following.currency, following.buy_in) == ("USD", 20_00)

    def test_an_old_page_makes_the_night_it_showed_and_leaves_the_house(self, director):
        page = Page(director, "/new")
        assert Page(director, "/settings").save(currency="EUR")
        assert page.save()
        assert (Tournament.objects.get().currency, house.current().currency) == ("USD", "EUR")

    def test_no_league_is_guessed(self, director):
        league = League.objects.create(name="Fridays", code="FRI")
        assert Page(director, f"/new?league={league.pk}").save()
        assert (Tournament.objects.get().league, create(director).league) == (league, None)


class TestTheBrowsersZone:
    def offer(self, director, zone):
        return words(director.get("/settings/zone", {"zone": zone}))

    def answer(self, director, zone, answer):
        director.post("/settings/zone", {"zone": zone, "answer": answer})
        return tuple(house.values_of(house.current(), *house.LOCALITY).values())

    @pytest.mark.parametrize("zone", ["Europe/Athens", "Europe/Helsinki", "Mars/Olympus", ""])
    def test_there_is_no_offer_for_the_same_time_or_an_unknown_one(self, director, night, zone):
        assert self.offer(director, zone) == ""

    def test_it_is_made_until_it_is_declined(self, director, night):
        assert "Switch to Asia/Tokyo Keep Europe/Athens" in self.offer(director, "Asia/Tokyo")
        assert self.answer(director, "Asia/Tokyo", "keep") == ("Europe/Athens", "USD", "en")
        assert self.offer(director, "Asia/Tokyo") == ""

    @pytest.mark.parametrize(
        ("answer", "money"), [("money", ("EUR", "de")), ("zone", ("USD", "en"))]
    )
    def test_it_repairs_a_house_on_utc_and_tonights_times(
        self, director, make_night, answer, money
    ):
        earlier = finish(make_night("Ann Bo", time_zone="UTC"), "Bo")
        tonight = make_night(seed=1, time_zone="UTC")
        assert "Switch to Europe/Berlin and EUR" in self.offer(director, "Europe/Berlin")
        assert self.answer(director, "Europe/Berlin", answer) == ("Europe/Berlin", *money)
        assert (earlier.tournament.time_zone, earlier.tournament.locale) == ("UTC", "en")
        assert (tonight.tournament.time_zone, tonight.tournament.currency) == (
            "Europe/Berlin",
            "USD",
        )
        assert tonight.tournament.locale == "en"
        assert self.offer(director, "Europe/Berlin") == ""


def test_a_change_to_one_house_rule_leaves_tonights_own_rules(director, night):
    own = {"form-1-penalty": "30", "form-14-label": "Late", "scope": "night"}
    assert Page(director, "../rules", night).save(**own)
    changes = {"form-0-label": "Phones", "form-13-label": "", "form-14-label": "Music"}
    assert Page(director, "/settings").save(**changes)
    rules = {row.number: (row.label, row.penalty) for row in rulebook.rows(night.tournament)}
    assert (rules[1][0], rules[2][1], 14 in rules) == ("Phones", "30 minutes", False)
    assert (rules[15][0], rules[16][0]) == ("Late", "Music")
    assert house.current().rules[-1][:2] == [15, "Music"]


def test_a_night_that_was_left_unfinished_does_not_hold_up_its_league(director, make_night):
    league = League.objects.create(name="Fridays", code="FRIDAY")
    night = make_night(league_id=league.pk, name="Week 1")
    assert "Open Week 1" in words(director.get("/league/FRIDAY"))
    night.wait(7 * 24 * 60)
    director.post("/league/FRIDAY/next-night")
    assert league.tournaments.latest("pk").name == "Week 2"


def test_a_new_tournament_takes_no_stack_or_table_size_from_a_side_game(director, make_night):
    make_night("Yan Zoe", starting_stack=1_500, table_size=2)
    new = create(director, names="A\nB\nC\nD\nE\nF")
    assert (new.starting_stack, new.table_size) == (10_000, 9)


class TestDesigning:
    def design(self, director, night, **typed):
        page = Page(director, "design", night)
        page.save(**typed)
        assert page.save(use=page.response.context["seen"])
        return [[chip.value for chip in each.chips] for each in (night.tournament, house.current())]

    @pytest.fixture
    def night(self, director, make_night):
        assert Page(director, "/settings").save(**chips(25, 100))
        return make_night(start=False)

    def test_chips_for_one_night_stay_out_of_the_house(self, director, night):
        assert Page(director, "chips", night).save(**chips(1, 5), scope="night")
        assert self.design(director, night, **chips(1, 5, 25)) == [[1, 5, 25], [25, 100]]

    @pytest.mark.parametrize(("scope", "kept"), [({}, [5, 25]), ({"scope": "night"}, [25, 100])])
    def test_other_chips_are_kept_unless_the_host_says_not(self, director, night, scope, kept):
        assert self.design(director, night, **chips(5, 25), **scope) == [[5, 25], kept]


def test_settings_are_saved_though_a_ticked_night_has_finished_since(director, night):
    page = Page(director, "/settings")
    finish(night, "Bo", "Cy", "Di")
    assert page.save(club_name="Aces")
    assert (house.current().club_name, night.tournament.club_name) == ("Aces", "")
    assert "Test night is no longer under way, so it keeps its own" in words(director.get("/"))


def test_settings_tell_two_nights_of_one_name_apart(director, make_night):
    nights = make_night(), make_night(seed=1)
    page = words(director.get("/settings"))
    assert all(f"in “Test night” (Fri 6 Mar, {night.code}) too" in page for night in nights)
