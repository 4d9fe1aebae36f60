"""Which tournament /tv leads to."""

from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from poker.event.clock import epoch_ms
from tests.editing import again
from tests.plays import finish
from tournaments.models import Tournament

WEEK = 7 * 24 * 60


def on_the_tv(client):
    return client.get("/tv").headers.get("Location", "").removeprefix("/tv/")


@pytest.mark.parametrize("was_started", [True, False])
def test_last_weeks_unfinished_night_gives_way(client, director, make_night, was_started):
    old = make_night(start=was_started)
    old.wait(WEEK)
    assert on_the_tv(client) == old.code
    opened = epoch_ms(timezone.now())
    old.wait(5)
    tonight = again(director, old)
    assert on_the_tv(client) == tonight.code
    assert client.post(f"/t/{old.code}/tv?key=a&opened={opened}").text == f"/tv/{tonight.code}"


def test_it_gives_way_to_tonights_results_too(client, director, make_night):
    old, tonight = make_night(), make_night("Ann Bo", seed=1)
    old.wait(WEEK)
    finish(tonight, "Bo")
    assert on_the_tv(client) == tonight.code


def test_and_to_a_night_that_was_prepared_the_day_before(client, director, night):
    night.wait(WEEK)
    prepared = again(director, night)
    night.wait(24 * 60)
    assert on_the_tv(client) == prepared.code


def test_a_night_in_play_keeps_the_tv_while_the_next_is_prepared(client, director, night):
    night.wait(120)
    again(director, night)
    assert on_the_tv(client) == night.code


def test_the_tv_asks_when_both_have_been_used_today(client, director, night):
    night.wait(WEEK)
    again(director, night)
    night.do("pause")
    assert on_the_tv(client) == ""
    Tournament.objects.filter(pk=night.pk).update(finished_at=timezone.now() - timedelta(days=1))
    assert on_the_tv(client) not in ("", night.code)


def planned(make_night, day, hour=time(19, 30)):
    return make_night("", start=False, seed=day, planned_date=date(2026, 3, day), planned_time=hour)


def test_a_night_for_a_later_day_is_not_tonights(client, make_night):
    friday = planned(make_night, 13)
    assert "Create a tournament, and it will appear here." in client.get("/tv").text
    tonight = make_night("Ann Bo", start=False)
    assert on_the_tv(client) == tonight.code
    tonight.do("start")
    finish(tonight, "Bo")
    assert on_the_tv(client) == tonight.code
    opened = epoch_ms(timezone.now())
    friday.wait(WEEK - 60)
    assert on_the_tv(client) == friday.code
    assert client.post(f"/t/{tonight.code}/tv?key=a&opened={opened}").text == f"/tv/{friday.code}"


def test_on_its_day_it_comes_before_a_night_that_was_never_played(client, make_night):
    make_night(start=False)
    friday = planned(make_night, 13)
    planned(make_night, 20)
    friday.wait(WEEK)
    assert on_the_tv(client) == friday.code


def test_a_start_just_after_midnight_belongs_to_the_evening_before(client, make_night):
    night = planned(make_night, 7, time(0, 30))
    assert on_the_tv(client) == night.code
