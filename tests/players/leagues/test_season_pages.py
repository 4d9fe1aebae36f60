"""Players' pages and the season's file, against a season that is worked out here by hand."""

import base64
import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import Player
from records import erasure
from records.importing import past_nights
from records.importing.past_nights import Finisher
from tests.logos import small_logo
from tests.nights import SETTINGS
from tests.pages import form_fields, without_tags, words
from tests.players.leagues.pages import opened
from tournaments import house
from tournaments.models import Final, League, Logo, Tournament

FILE = "/league/FRI.html"


def pk(name):
    return Player.objects.get(name=name).pk


def address(name):
    return f"/league/FRI/players/{pk(name)}"


def section(page, anchor):
    return without_tags(re.search(rf'(?s) id="{anchor}">(.*?)</section>', page)[1])


@pytest.fixture
def league(db):
    return League.objects.create(name="Fridays", code="FRI", best=2, least_nights=3)


@pytest.fixture
def play(make_night, league):
    """Plays the next week. The busts are such as "Di Ann Bo", for Di knocked out by Ann and Bo."""

    def play(names, *busts, **settings):
        week = Tournament.objects.count()
        usual = {"league_id": league.pk, "name": f"Week {week + 1}"}
        night = make_night(names, seed=week, start=False, **usual | settings)
        night.wait(week * 7 * 24 * 60)
        night.do("start")
        for bust in busts:
            victim, *by = bust.split()
            if by == ["rebuys"]:
                night.do("rebuy", victim)
            else:
                night.do("bust", victim, by=[night.entry(name).pk for name in by])
        return night

    return play


@pytest.fixture
def season(play, league, director):
    """The winner takes all of a buy-in of 20, and a place scores one for each player outlasted."""
    everything = {"ladder": {"percents": [100_00]}}
    first = play("Ann Bo Cy Di", "Cy Bo", "Cy rebuys", "Di Bo", "Cy Ann Bo", "Bo Ann", **everything)
    second = play("Ann Bo Cy Gus", "Ann Gus", "Gus Cy", "Cy Bo", **everything)
    past_nights.add(
        SETTINGS | {"league_id": league.pk, "name": "Week 3", "currency": "EUR"},
        date(2026, 3, 20),
        [Finisher("Di", 1, 60_00, knockouts=2), Finisher("Cy", 2), Finisher("Ann", 3)],
        first.origin(),
    )
    page = "/league/FRI/adjustments"
    director.post(page, {"night": second.pk, "times": "2"})
    director.post(page, {"guest": pk("Gus")})
    late = {"points": "1.5", "reason": "Late", "direction": "subtract", "key": "k"}
    director.post(page, late | {"player": pk("Cy")})
    return first, second


RECORDS = {
    "Bo": "1st in the standings Not yet qualified: that takes 3 nights. "
    "Points 11 Nights 2 Average finish 1.5 Wins 1 Cashes 1 Knockouts 4 "
    "Knocked out most by Ann, 1 time "
    "Week by week: place and points 6 Mar 2nd 3 13 Mar 1st 8 after ×2 20 Mar – "
    "How the total adds up Points from 2 nights A night that is marked × is already multiplied. 11 "
    "Total 11",
    "Cy": "2nd in the standings "
    "Points 6.5 Nights 3 Average finish 2.3 Wins 0 Cashes 0 Knockouts 1 "
    "Knocked out most by Bo, 3 times "
    "This leaves out 1 night with no record of who knocked them out. "
    "Week by week: place and points 6 Mar 3rd 2 13 Mar 2nd 6 after ×2 20 Mar 2nd 2 "
    "How the total adds up Points from 3 nights A night that is marked × is already multiplied. 10 "
    "Results outside their best 2 These are crossed out above. -2 Adjustment Late -1.5 Total 6.5",
    "Di": "4th in the standings Not yet qualified: that takes 3 nights. "
    "Points 4 Nights 2 Average finish 2.5 Wins 1 Cashes 1 Knockouts 2 "
    "Knocked out most by Bo, 1 time "
    "Week by week: place and points 6 Mar 4th 1 13 Mar – 20 Mar 1st 3 "
    "How the total adds up Points from 2 nights 4 Total 4",
}


def test_each_figure_on_the_pages_and_in_the_file(season, client):
    standings, file = client.get("/league/FRI").text, client.get(FILE).text
    for name, record in RECORDS.items():
        assert f'href="{address(name)}"' in standings
        assert words(client.get(address(name))).replace("Print ", "").endswith(f"{name} {record}")
        assert section(file, f"p{pk(name)}").replace("Standings ", "") == f"{name} {record}"
    assert section(file, "n2") == (
        "Week 2 Friday 13 March 2026 · 4 players · points after ×2 Standings "
        "Place Player Prize KO Points 1st Bo $80 1 8 2nd Cy 1 6 3rd Gus 1 Guest 4th Ann 2"
    )
    assert "1st Di €60 2 3 2nd Cy 2 3rd Ann 1" in section(file, "n3")
    assert "1 Bo Not yet qualified 11 2 1 4 2 Cy 6.5* 3 0 1 3 Ann 6 3 1 2" in without_tags(file)
    assert re.findall(r'class="dropped">(\d+ Mar)', client.get(address("Cy")).text) == ["20 Mar"]


def test_rivals_who_are_level_are_all_named_and_a_night_in_play_does_not_count(play, client):
    play("Ann Bo Cy", "Cy Ann Bo", "Bo")
    play("Ann Bo Cy", "Cy Ann")
    assert "Knocked out most by Ann and Bo, 1 time each" in words(client.get(address("Cy")))
    assert "Knocked out most" not in words(client.get(address("Bo")))


def test_profit_is_private_until_the_league_shows_it(season, client, director):
    for page in (address("Cy"), FILE):
        text = without_tags(re.sub(r"(?s)<style.*</style>", "", director.get(page).text))
        assert not re.search(r"(?i)profit|buy|[$€][24]0", text)
    opened(director, "/league/FRI/edit")(shows_profit="on")
    profits = {"Ann": "-€20 and +$60", "Bo": "+$40", "Cy": "-€20 and -$60", "Di": "+€40 and -$20"}
    for name, profit in profits.items():
        assert f"Profit {profit} K" in words(client.get(address(name)))
        assert f"Profit {profit} K" in section(client.get(FILE).text, f"p{pk(name)}")


@pytest.mark.parametrize("scores", [False, True])
def test_profit_and_cashes_include_the_final_once(play, league, client, scores):
    League.objects.update(shows_profit=True)
    play("Ann Bo Cy", "Cy", "Ann")
    play("Ann Bo Cy", "Cy", "Ann")
    final = play("Ann Bo", league_id=league.pk if scores else None, buy_in=5_00, from_pot=60_00)
    Final.objects.create(league=league, tournament=final.tournament, pot=60_00)
    assert "Cashes 0 Knockouts 0 Profit -$40" in words(client.get(address("Ann")))
    final.do("bust", "Bo")
    note = "They finished 1st in the final. It counts only in their cashes and profit."
    for page in (
        words(client.get(address("Ann"))),
        section(client.get(FILE).text, f"p{pk('Ann')}"),
    ):
        assert "Cashes 1 Knockouts 0 Profit +$25" in page  # She paid $45 and won $70.
        assert (note in page) is not scores
    assert "Cashes 2 Knockouts 0 Profit +$75" in words(client.get(address("Bo")))
    assert "Cashes 0 Knockouts 0 Profit -$40 Week" in words(client.get(address("Cy")))


def test_a_deal_and_a_correction_are_mentioned_and_a_deal_is_no_knockout(play, client, director):
    first, second = play("Ann Bo Cy", "Cy Ann", "Bo Ann"), play("Ann Bo Cy", "Cy Ann")
    stacks = {str(second.entry("Ann").pk): 3_000, str(second.entry("Bo").pk): 1_000}
    second.do("make_deal", method="even", stacks=stacks)
    assert "by Ann, 1 time Week by week" in words(client.get(address("Bo")))
    url = f"/t/{first.code}/results/correct"
    swap = {"first": first.entry("Bo").pk, "second": first.entry("Cy").pk, "reason": "Mixed up"}
    director.post(url, form_fields(director.get(url).text) | swap)
    file = client.get(FILE).text
    assert "3 players · corrected results Standings" in section(file, "n1")
    assert "3 players · the players made a deal Standings" in section(file, "n2")


def test_only_those_in_the_standings_have_a_page(season, client, make_night):
    make_night("Yan Zoe", seed=9).do("bust", "Zoe")
    for page in (address("Yan"), address("Gus"), "/league/FRI/players/0"):
        assert client.get(page).status_code == 404
    assert client.get(address("Ann").replace("FRI", "SAT")).status_code == 404
    assert "Yan" not in client.get(FILE).text


def test_a_player_with_only_an_adjustment(league, director, client, make_night):
    make_night("Flo Gus", league_id=league.pk)
    typed = {"points": "2", "reason": "Hosted", "direction": "add", "key": "k"}
    director.post("/league/FRI/adjustments", typed | {"player": pk("Flo")})
    for page in (address("Flo"), FILE):
        assert "Nights 0 Average finish – Wins 0" in words(client.get(page))
        assert "Adjustment Hosted +2 Total 2" in words(client.get(page))


def test_it_follows_a_correction_a_merge_and_an_erasure(play, client, director):
    night = play("Ann Bo Cy", "Cy Ann", "Bo Ann")
    play("Annie Cy", "Cy Annie")
    url = f"/t/{night.code}/results/correct"
    swap = {"first": night.entry("Bo").pk, "second": night.entry("Cy").pk, "reason": "Mixed up"}
    director.post(url, form_fields(director.get(url).text) | swap)
    assert "6 Mar 2nd 2 13 Mar 2nd 1" in words(client.get(address("Cy")))

    director.post(f"/players/{pk('Annie')}", {"into": pk("Ann")})
    assert client.get(address("Annie")).url == address("Ann")
    assert "Nights 2 Average finish 1.0 Wins 2" in words(client.get(address("Ann")))
    assert "Knocked out most by Ann, 2 times" in words(client.get(address("Cy")))

    erasure.erase(ann := Player.objects.get(name="Ann"))
    assert f"by Former player {ann.pk}, 2 times" in words(client.get(address("Cy")))
    assert "Ann" not in client.get(FILE).text


class TestTheFile:
    def test_it_leads_nowhere_but_to_itself(self, season, client, director):
        Player.objects.update(email="secret@example.org")
        page = director.get(FILE).text
        assert page == client.get(FILE).text
        anchors = re.findall(r' id="(.+?)"', page)
        assert len(anchors) == len(set(anchors))
        assert set(re.findall(r'href="(.*?)"', page)) <= {f"#{anchor}" for anchor in anchors}
        assert not re.search(r"<script|<link|<form|src=|url\(|@import|http|secret", page)
        for code in ("FRI", *Tournament.objects.values_list("code", flat=True)):
            assert code not in page

    def test_it_has_the_clubs_look(self, play, client):
        logo = Logo.objects.get(pk=small_logo())
        play("Ann Bo", "Bo", theme="plum")
        house.change({"club_name": "The Shed", "logo_id": logo.pk})
        page = client.get(FILE).text
        assert f'src="data:image/webp;base64,{base64.b64encode(logo.webp).decode()}"' in page
        assert 'class="theme-plum"' in page
        assert ".theme-plum {" in page
        assert "The Shed · League standings" in without_tags(page)

    def test_it_ends_with_a_final_that_scores_no_points(self, play, league, client):
        play("Ann Bo", "Bo")
        final = play("Ann Bo", league_id=None, name="The decider")
        Final.objects.create(league=league, tournament=final.tournament, pot=0)
        assert 'id="n2"' not in client.get(FILE).text
        final.do("bust", "Ann")
        page = client.get(FILE).text
        assert section(page, "n2") == (
            "The decider Friday 13 March 2026 · 2 players · the final, which scores no points "
            "Standings Place Player Prize 1st Bo $40 2nd Ann"
        )
        assert "Nights 1 Average finish 2.0 Wins 0" in section(page, f"p{pk('Bo')}")

    def test_it_has_prizes_that_are_words(self, play, client):
        play("Ann Bo", "Bo", ladder={"words": ["the trophy", "a <b>ar tab"]})
        assert "1st Ann $40 + the trophy 2 2nd Bo a <b>ar tab 1" in section(
            client.get(FILE).text, "n1"
        )

    def test_text_stays_text(self, play, client):
        League.objects.update(name='<u>"Été"/1')
        play(
            "<u>Ann <u>Bo <u>Cy", "<u>Cy <u>Ann <u>Bo", "<u>Bo <u>Ann", name="<u>", club_name="<u>"
        )
        file = client.get(FILE)
        assert "<u>" not in file.text + client.get(address("<u>Cy")).text
        assert "&lt;u&gt;Ann and &lt;u&gt;Bo" in file.text
        name = "%20u%20%20%C3%89t%C3%A9%20%201.html"
        assert file["Content-Disposition"] == f"attachment; filename*=utf-8''{name}"

    def test_the_number_of_queries_does_not_grow(self, play, client):
        def count():
            client.get(page)  # The first request in a while also checks the code.
            with CaptureQueriesContext(connection) as queries:
                assert client.get(FILE).status_code == client.get(page).status_code == 200
            return len(queries)

        play("Ann Bo", "Bo Ann")
        page = address("Bo")
        before = count()
        for week in range(3):
            play(f"Bo A{week} B{week}", f"Bo A{week}", f"A{week} B{week}")
        assert count() == before
