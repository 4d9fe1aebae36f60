"""The host is told when the standings no longer give the final that was drawn.

test_finals.py has the season: Ann 17, Bo 15, Cy 12, Di 9, Ed 6 and Flo 4. Three of them play.
"""

import html
import re

import pytest
from django.utils import timezone

from players import roster_merges
from players.leagues import special_points
from players.models import Player
from tests.pages import words
from tests.players.leagues.pages import opened
from tests.players.leagues.test_finals import PAGE, Season, field, play_out
from tournaments.models import League


@pytest.fixture
def season(director, make_night, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Season(director, make_night)


def adjust(season, name, points):
    player, key = Player.objects.get(name=name), f"{name}{points}"
    special_points.adjust(
        season.league, player, points=points * 1_000, reason="", key=key, now=timezone.now()
    )


def told(season, page=PAGE):
    notice = re.search(r'(?s)id="draw-changes".*?</div>', season.director.get(page).text)
    return [
        html.unescape(line) for line in re.findall("<li>(.*?)</li>", notice[0] if notice else "")
    ]


def test_every_page_says_what_differs_and_nothing_changes(season, client):
    final = season.final()
    pages = ("/league/FRI", PAGE, f"/t/{final.code}/console/")
    assert [told(season, page) for page in pages] == [[]] * 3
    before = final.replies(), final.guest("Di").stack
    adjust(season, "Di", 4)  # 10,000 times 13 seventeenths is 7,647.1.
    lines = [
        "Di was the 1st reserve, but would now have a place, with 7,650 chips.",
        "Cy was given a place, but would now be the 1st reserve.",
    ]
    assert [told(season, page) for page in pages] == [lines] * 3
    assert (final.replies(), final.guest("Di").stack) == before
    assert "would now" not in words(client.get("/league/FRI"))
    assert "would now" not in season.director.get("/league/FRI.html").text
    adjust(season, "Di", -4)
    assert told(season) == []


def test_another_night_changes_the_stacks(season):
    season.final(**season.form(reserves="0"))
    season.play("Bo Cy")  # Bo has 17 points, and Cy has 13.
    assert told(season) == [
        "Bo was given 8,825 chips, but would now get 10,000.",
        "Cy was given 7,050 chips, but would now get 7,650.",
    ]


def test_a_new_formula_is_noticed_only_if_it_changes_the_final(season):
    season.final(**season.form(rule="equal"))
    opened(season.director, "/league/FRI/edit")(attendance="5")
    assert told(season) == []
    opened(season.director, "/league/FRI/edit")(formula="own", expression="place")
    assert "Ann was given a place, but would now not be invited." in told(season)


def test_the_hosts_own_choices_are_no_difference(season):
    choices = {
        field("part", "Ann"): "out",
        field("part", "Di"): "plays",
        field("stack", "Bo"): "500",
    }
    season.final(**season.form(rule="equal") | choices)
    assert told(season) == []
    adjust(season, "Ann", 9)
    assert told(season) == []
    adjust(season, "Di", 4)  # Di has now earned the place that the host gave her.
    assert told(season) == ["Cy was given a place, but would now be the 1st reserve."]


def test_the_host_can_keep_only_the_differences_that_they_saw(season):
    season.final(**season.form(rule="equal"))
    adjust(season, "Di", 4)
    mark = re.search(r'name="keep" value="(.+?)"', season.director.get(PAGE).text)[1]
    adjust(season, "Flo", 3)
    assert "changed again" in words(season.send({"keep": mark}))
    assert len(told(season)) == 4
    adjust(season, "Flo", -3)
    season.send({"keep": mark})
    assert told(season) == []
    adjust(season, "Flo", 4)
    assert [line.split()[0] for line in told(season)] == ["Flo", "Ed"]


def test_a_merge_and_the_finals_own_points_are_no_difference(season):
    final = season.final(scores_points="on")
    keeper = Player.objects.create(name="Edward", key="edward")
    roster_merges.merge(Player.objects.get(name="Ed"), keeper)
    assert told(season) == []
    play_out(final)
    assert told(season) == told(season, "/league/FRI") == []


def test_a_final_cannot_count_in_another_season(season):
    final = season.final()
    play_out(final)
    other = League.objects.create(name="Next", code="NXT")
    assert "Fridays final" in words(season.director.get("/league/FRI/edit"))
    for page in ("/league/NXT/edit", "/league/FRI/next-season", "/leagues/new"):
        assert season.director.get(page).status_code == 200
        assert "Fridays final" not in words(season.director.get(page))
    refusal = "Fridays final is the final of Fridays"
    assert refusal in words(opened(season.director, "/league/NXT/edit")(nights=[final.pk]))
    settings = f"/t/{final.code}/console/settings"
    assert refusal in words(opened(season.director, settings)(league=other.pk))
    assert final.tournament.league is None


def test_whoever_would_gain_or_lose_a_place_is_named_first(season):
    season.final()
    adjust(season, "Flo", 20)
    gains, loses, *others = told(season)
    assert (gains[:4], loses[:20]) == ("Flo ", "Cy was given a place")
    assert len(others) >= 2
