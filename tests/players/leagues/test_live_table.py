"""The provisional standings of a league night, on the TV and on the players' page."""

import pytest
from django.utils import timezone

from players.leagues import league_table, live_table, special_points
from players.models import Player
from tests.pages import words
from tournaments.models import League


@pytest.fixture
def league(db):
    return League.objects.create(name="Fridays", code="FRI", knockout=500)


@pytest.fixture
def tonight(make_night, league):
    """Last week gave Ann 3, Bo 2 and Flo 1."""
    last = make_night("Ann Bo Flo", league_id=league.pk, seed=1)
    last.do("bust", "Flo"), last.do("bust", "Bo")
    return make_night(league_id=league.pk, ladder={"percents": [50_00, 30_00, 20_00]})


def totals(night):
    rows = live_table.now(night.tournament.league, night.tournament).rows
    return {row.name: row.points / 1000 for row in rows}


def screens(client, night):
    return [words(client.get(f"/t/{night.code}/{page}")) for page in ("scene/league", "league")]


def test_it_follows_each_bust_and_ends_as_the_real_standings(tonight, league, client):
    assert f'hx-get="/t/{tonight.code}/league"' in client.get(f"/t/{tonight.code}/").text
    assert totals(tonight) == {"Ann": 4, "Bo": 3, "Cy": 1, "Di": 1, "Flo": 1}
    bust = tonight.do("bust", "Ann", by=[tonight.entry("Cy").pk])
    assert totals(tonight) == {"Ann": 4, "Bo": 4, "Cy": 2.5, "Di": 2, "Flo": 1}
    tv, phone = screens(client, tonight)
    assert "Provisional, if everyone still in finished 3rd" in tv
    assert "1 Ann 4 2 Bo Still in 4 3 Cy Still in 2.5" in tv
    assert "Provisional. These are the standings if everyone still in finished 3rd." in phone
    assert "1 Ann Out in 4th, for 1 4 2 Bo Still in, on 2 tonight so far 4" in phone
    for page in (tv, phone):
        assert "The next place, 3rd, scores 2, and 2nd scores 3." in page
    assert [row.points for row in league_table.standings(league)] == [3_000, 2_000, 1_000]

    tonight.undo(bust)
    assert totals(tonight) == {"Ann": 4, "Bo": 3, "Cy": 1, "Di": 1, "Flo": 1}
    for name in ("Ann", "Bo", "Di"):
        tonight.do("bust", name)
    assert totals(tonight) == {"Ann": 4, "Bo": 4, "Cy": 4, "Di": 3, "Flo": 1}
    assert live_table.now(league, tonight.tournament) == (
        league_table.standings(league),
        None,
        False,
    )
    assert not any(
        "Provisional" in page or "next place" in page for page in screens(client, tonight)
    )


def test_a_formula_with_a_multiplier_a_guest_a_rebuy_and_best_results(tonight, league, client):
    League.objects.update(
        formula="own", expression="prize - spent / 10 + rebuys", knockout=0, best=1
    )
    special_points.set_multiplier(league, tonight.pk, 2_000)
    special_points.set_non_scorer(league, Player.objects.get(name="Di"), is_guest=True)
    special_points.adjust(
        league, Player.objects.get(name="Flo"), points=500, reason="R", key="k", now=timezone.now()
    )
    tonight.do("bust", "Cy"), tonight.do("rebuy", "Cy"), tonight.do("bust", "Ann")
    # The pool is 100, so third wins 20. Last week's points have not been worked out again.
    assert totals(tonight) == {"Bo": 36, "Cy": 34, "Ann": 3, "Flo": 1.5}
    phone = screens(client, tonight)[1]
    assert "3rd, scores 36, and 2nd scores 56. That is with one buy-in and no knockouts." in phone
    assert "Ann Out in 4th, for -4 · not among their best 1" in phone
    before = totals(tonight)["Bo"]
    tonight.do("bust", "Bo")
    assert totals(tonight)["Bo"] == before


def test_after_a_deal_each_player_keeps_their_share(tonight, client):
    League.objects.update(formula="own", expression="prize", knockout=0)
    tonight.do("bust", "Di")
    tonight.do("make_deal", method="even", left="20")
    assert totals(tonight) == {"Ann": 23, "Bo": 22, "Cy": 20, "Flo": 1, "Di": 0}
    assert "The next place" not in screens(client, tonight)[1]
    tonight.do("bust", "Ann"), tonight.do("bust", "Bo")
    assert totals(tonight) == {"Cy": 40, "Ann": 23, "Bo": 22, "Flo": 1, "Di": 0}


def test_a_formula_that_fails_tonight_is_said_to(tonight, client):
    League.objects.update(formula="own", expression="1 / (players - 4)")
    assert totals(tonight) == {"Ann": 3, "Bo": 2, "Flo": 1}
    tv, phone = screens(client, tonight)
    assert "1 night could not be scored" in tv
    assert "cannot score tonight so far, so these standings leave it out" in phone


@pytest.mark.parametrize("kind", [{"start": False}, {"names": "", "heads": 5}])
def test_nothing_is_provisional_before_the_start_or_for_a_head_count(
    make_night, league, client, kind
):
    tv, phone = screens(client, make_night(league_id=league.pk, **kind))
    assert "No results yet" in tv
    assert phone == "Fridays The league has no results yet. Open the league’s page"


def test_a_night_in_no_league_shows_nothing_new(night, client):
    assert "league standings" not in words(client.get(f"/t/{night.code}/"))
    assert "does not count in a league" in screens(client, night)[1]


def test_a_multiplier_an_adjustment_a_guest_and_the_unqualified_are_marked(
    tonight, league, make_night, client, director
):
    League.objects.update(least_nights=2)
    free, page = make_night("Ann Bo Gus", league_id=league.pk, buy_in=0), "/league/FRI/adjustments"
    director.post(page, {"night": free.pk, "times": "2"})
    director.post(page, {"guest": free.entry("Gus").player_id})
    late = {"points": "0.5", "reason": "Late", "direction": "subtract", "key": "k"}
    director.post(page, late | {"player": free.entry("Bo").player_id})
    tv, phone = screens(client, free)
    times = "Points include this night’s ×2"
    assert "1 Ann Still in 5 2 Bo Still in 3.5* 3 Flo 1†" in tv
    assert f"* Includes an adjustment · † Not yet qualified · {times}" in tv
    assert times in phone
    assert "Includes an adjustment 3.5" in phone
    assert "Already multiplied by 2. Knockouts count too." in words(client.get(f"/t/{free.code}/"))
    assert "×" not in "".join(screens(client, tonight))
    free.do("bust", "Gus"), free.do("bust", "Bo")
    assert "Already multiplied by 2" in words(client.get(f"/t/{free.code}/scene/results"))
    results = words(client.get(f"/t/{free.code}/results"))
    assert "3rd Gus Guest" in results
    assert times in results
