"""Planning a night for a later day, changing the plan, and repeating it."""

from datetime import date, time

import pytest

from players.guests import guest_list
from players.models import Entry, Player
from poker.event.offers import Sale
from poker.refusal import Refusal
from tests.editing import Page, again, create
from tests.nights import EVENING
from tests.pages import form_fields, words
from tests.plays import finish
from tournaments.models import League, Template, Tournament

FRIDAY = {"planned_date": date(2026, 3, 13), "planned_time": time(19, 30), "venue": "12 Mill Lane"}
TYPED = {"planned_date": "2026-03-13", "planned_time": "19:30", "venue": "12 Mill Lane"}


@pytest.fixture(autouse=True)
def _a_week_before(time_machine):
    time_machine.move_to(EVENING, tick=False)


def replies(tournament):
    return {guest.name: guest.reply for guest in guest_list.of(tournament)}


def plan_of(night):
    limit = night.offer(Sale.LATE_ENTRY).limit
    return night.planned_date, night.planned_time, night.venue, limit, night.guests_may_reply


class TestNewTournament:
    def test_with_a_date_the_names_are_guests(self, director):
        ann, cy = (Player.objects.create(name=n, key=n.lower()) for n in ("Ann", "Cy"))
        typed = {"names": "Ann\nBo", "players": [ann.pk, cy.pk], "rebuys": "always", "limit": "9"}
        night = create(director, **TYPED, **typed, guests_may_reply="on")
        assert plan_of(night) == (*FRIDAY.values(), 9, True)
        assert replies(night) == {"Ann": "none", "Bo": "none", "Cy": "none"}
        assert night.offer(Sale.REBUY).offered
        assert not Entry.objects.exists()

    def test_those_who_said_yes_fill_the_places_in_order(self, director):
        night = create(director, **TYPED, names="Cy\nBo\nAnn", reply="yes", limit="2")
        assert replies(night) == {"Cy": "yes", "Bo": "yes", "Ann": "reserve"}

    def test_it_needs_no_names(self, director):
        night = create(director, planned_date="2026-03-13")
        assert (replies(night), night.day, night.planned_start) == ({}, date(2026, 3, 13), None)
        assert "Paste replies" in words(director.get(f"/t/{night.code}/console/"))

    def test_without_a_date_they_are_seated(self, director):
        night = create(director, names="Ann\nBo", venue="The shed")
        assert (replies(night), Entry.objects.count(), night.venue) == ({}, 2, "The shed")

    def test_a_list_with_addresses_is_previewed_and_keeps_them(self, director):
        page = Page(director, "/new")
        assert not page.save(**TYPED, names="Ann <ann@example.org>\nBo <bo@example.org>")
        assert "will be guests" in words(page.response)
        assert director.post("/new", form_fields(page.response.text)).status_code == 302
        addresses = {guest.player.email for guest in guest_list.of(Tournament.objects.get())}
        assert addresses == {"ann@example.org", "bo@example.org"}
        assert not Entry.objects.exists()

    def test_those_who_are_ticked_in_a_chat_keep_their_answers(self, director):
        chat = "[05/03/2026, 18:01:02] Ann: I'm in\n[05/03/2026, 18:02:03] Bo: maybe"
        page = Page(director, "/new")
        assert not page.save(**TYPED, names=chat)
        director.post("/new", form_fields(page.response.text) | {"form-1-enter": "on"})
        assert replies(Tournament.objects.get()) == {"Ann": "yes", "Bo": "maybe"}

    @pytest.mark.parametrize(
        ("day", "hour", "zone", "message"),
        [
            ("", "19:30", "UTC", "Choose the date too, or clear the time."),
            ("2026-03-05", "", "UTC", "That day has passed."),
            ("2026-03-06", "", "Asia/Tokyo", "That day has passed."),
            ("9999-12-31", "", "UTC", "That is years away."),
            ("2026-02-30", "19:30", "UTC", "That is not a date."),
            ("2026-03-13", "25:00", "UTC", "That is not a time"),
            ("2026-03-29", "02:30", "Europe/Berlin", "so there is no 02:30."),
        ],
    )
    def test_a_start_that_cannot_be_is_refused(self, director, day, hour, zone, message):
        page = Page(director, "/new")
        assert not page.save(planned_date=day, planned_time=hour, time_zone=zone, names="Ann")
        assert message in words(page.response)
        assert '<details id="plan" open>' in page.response.text
        assert page.fields["names"] == "Ann"


class TestChanges:
    @pytest.fixture
    def night(self, make_night):
        return make_night("", start=False, **FRIDAY)

    def test_a_change_is_undone_whole(self, director, night):
        typed = {"planned_date": "2026-03-20", "planned_time": "", "venue": "", "limit": "8"}
        assert Page(director, "plan", night).save(**typed, guests_may_reply="on")
        assert plan_of(night.tournament) == (date(2026, 3, 20), None, "", 8, True)
        night.undo(night.tournament.commands.latest("sequence"))
        assert plan_of(night.tournament) == (*FRIDAY.values(), None, False)

    def test_an_earlier_change_waits_for_the_later_one(self, director, night):
        Page(director, "plan", night).save(planned_time="00:00")
        first = night.tournament.commands.latest("sequence")
        Page(director, "plan", night).save(planned_time="20:00")
        with pytest.raises(Refusal, match="changed again"):
            night.undo(first)
        night.undo(night.tournament.commands.latest("sequence"))
        assert night.tournament.planned_time == time(0, 0)

    def test_two_directors_keep_each_others_changes(self, director, night):
        one, other = Page(director, "plan", night), Page(director, "plan", night)
        assert one.save(planned_time="20:00")
        assert other.save(venue="The shed")
        assert plan_of(night.tournament)[1:3] == (time(20), "The shed")

    def test_the_limit_is_the_one_on_the_money_page(self, director, night):
        Page(director, "terms", night).save(late_entry_limit="12", late_entry_until="2")
        assert Page(director, "plan", night).fields["limit"] == "12"
        Page(director, "plan", night).save(limit="")
        offer = night.tournament.offer(Sale.LATE_ENTRY)
        assert (offer.limit, offer.until) == (None, 2)

    def test_a_date_that_has_passed_may_stay(self, director, night):
        night.wait(8 * 24 * 60)
        assert Page(director, "plan", night).save(venue="The shed")

    def test_another_time_zone_keeps_the_time_on_the_wall(self, director, night):
        Page(director, "settings", night).save(time_zone="America/New_York")
        assert night.tournament.planned_start.isoformat() == "2026-03-13T19:30:00-04:00"


def test_a_night_has_its_planned_date_until_it_is_played(make_night):
    night = make_night(start=False, **FRIDAY)
    night.wait(8 * 24 * 60)
    assert (night.tournament.day, night.tournament.status) == (date(2026, 3, 13), "setup")
    night.do("start")
    assert night.tournament.day == date(2026, 3, 14)


class TestNextWeek:
    @pytest.fixture
    def last(self, make_night):
        league = League.objects.create(name="Fridays", code="FRIDAY")
        terms = {"offers": {"late_entry": {"limit": 9}}, "guests_may_reply": True}
        night = make_night("Ann Bo", start=False, league_id=league.pk, **FRIDAY, **terms)
        night.invite("Cy")
        night.do("start")
        return finish(night, "Bo")

    @pytest.mark.parametrize("way", ["again", "template", "league"])
    def test_a_repeat_keeps_all_but_the_date_and_the_guests(self, director, last, way):
        Page(director, "template", last).save(what="whole")
        path = {
            "again": "/again",
            "template": f"/again/{Template.objects.get().pk}",
            "league": "/league/FRIDAY/next-night",
        }[way]
        page = director.post(path, {"last": last.code}, follow=True)
        new = Tournament.objects.latest("pk")
        assert plan_of(new) == (None, time(19, 30), "12 Mill Lane", 9, True)
        assert replies(new) == {}
        assert page.redirect_chain[-1][0] == f"/t/{new.code}/console/plan"
        assert "with no date or guests yet" in words(page)

    def test_a_night_with_no_date_is_repeated_straight_to_the_console(self, director, last):
        page = director.post("/again", {"last": again(director, last).code})
        assert page.url == f"/t/{Tournament.objects.latest('pk').code}/console/"

    def test_a_later_night_is_no_duplicate_of_tonights(self, director, last, make_night):
        later = make_night("", start=False, seed=1, league_id=last.tournament.league_id, **FRIDAY)
        assert "Friday 13 March at 19:30" in words(director.get("/league/FRIDAY"))
        tonight = again(director, last, newest=last.pk)
        assert tonight.pk > later.pk
        assert tonight.code in director.post("/league/FRIDAY/next-night").url


def test_the_home_page_lists_running_nights_and_then_coming_ones(director, make_night):
    make_night("", start=False, name="Soon", planned_date=date(2026, 3, 7), seed=1)
    make_night("", start=False, name="Missed", planned_date=date(2026, 3, 1), seed=2)
    make_night(name="Under way")
    friday = make_night("", start=False, name="Mill", seed=3, **FRIDAY)
    for name, reply in (("Ann", "yes"), ("Bo", "maybe"), ("Cy", "yes"), ("Di", "no")):
        friday.invite(name, reply)
    for name in ("Ann", "Ed"):
        friday.do("enter", name=name)
    page = words(director.get("/"))
    names = ["Under way", "Soon", "Mill", "Missed"]
    assert sorted(names, key=page.index) == names
    assert "Mill Friday 13 March at 19:30 12 Mill Lane 2 of 4 are here" in page


def test_the_players_page_says_when_and_where_until_the_start(client, make_night):
    night = make_night(start=False, **FRIDAY)
    assert "Friday 13 March at 19:30 12 Mill Lane" in words(client.get(f"/t/{night.code}/"))
    night.do("start")
    assert "Mill Lane" not in words(client.get(f"/t/{night.code}/"))
