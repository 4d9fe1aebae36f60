"""Sharing and correcting results, leagues, and erasing a player."""

import csv
import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from players import placings
from players.leagues import league_table
from players.money import cash_box
from poker.refusal import Refusal
from records.backups import archive
from tests.pages import form_fields, words
from tests.plays import LADDER, finish
from tournaments.models import League


@pytest.fixture
def league(db):
    return League.objects.create(name="Fridays", code="FRI")


@pytest.fixture
def night(make_night, league):
    return finish(make_night(league_id=league.pk, ladder=LADDER), "Di", "Cy", "Bo")


def correct(director, night, **typed):
    url = f"/t/{night.code}/results/correct"
    fields = {
        f"form-{key[-1]}-{key[:-1]}": value for key, value in typed.items() if key != "reason"
    }
    return director.post(
        url,
        form_fields(director.get(url).text) | fields | {"reason": typed.get("reason", "Mixed up")},
    )


def paid(night):
    results = placings.results(night.tournament).order_by("place")
    return list(results.values_list("entry__player__name", "prize"))


def table(league):
    return [(row.rank, row.name, row.points / 1000) for row in league_table.standings(league)]


def test_names_that_look_like_formulas_stay_text(client, make_night):
    names = ["=1+1", "+Bo", "-Cy", "@Di"]
    night = finish(make_night(" ".join(names)), *names[:0:-1])
    rows = list(csv.reader(io.StringIO(client.get(f"/t/{night.code}/results.csv").text)))
    assert [row[:3] for row in rows[1:3]] == [["1", "'=1+1", "80"], ["2", "'+Bo", "0"]]
    assert all(row[1].startswith("'") for row in rows[1:])
    sheet = load_workbook(io.BytesIO(client.get(f"/t/{night.code}/results.xlsx").content)).active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [
        (name, "s") for name in names
    ]
    assert sheet["C2"].value == 80


def test_the_text_for_a_chat(client, night):
    assert client.get(f"/t/{night.code}/results.txt").text.splitlines() == [
        "Test night, 6 March 2026",
        "4 players, $80 in prizes",
        "",
        *(
            "1st Ann ($50, points: 4)",
            "2nd Bo ($30, points: 3)",
            "3rd Cy (points: 2)",
            "4th Di (points: 1)",
        ),
        "",
        *("Fridays after 1 night", "1. Ann: 4", "2. Bo: 3", "3. Cy: 2", "4. Di: 1"),
    ]


class TestCorrections:
    def test_a_week_later_the_standings_and_the_box_follow_and_the_old_version_stays(
        self, director, client, night, league
    ):
        night.wait(7 * 24 * 60)
        assert correct(director, night, place0=3, place2=1).status_code == 302
        assert table(league) == [(1, "Cy", 4), (2, "Bo", 3), (3, "Ann", 2), (4, "Di", 1)]
        assert cash_box.balances(night.tournament)[night.entry("Cy").player_id] == 30_00
        latest, first = (
            words(client.get(f"/t/{night.code}/results{q}")) for q in ("", "?version=1")
        )
        assert "Version 2, 13 March 2026: Mixed up" in latest
        assert "1st Cy $50" in latest
        assert "1st Ann $50" in first
        assert "has been replaced" in first
        with pytest.raises(Refusal, match="Correct them again"):
            night.do("undo", command=5)

    def test_a_tie_shares_the_prizes_and_can_be_parted_again(self, director, night):
        correct(director, night, place2=2)
        assert night.state()["prizes"] == [50_00, 15_00, 15_00]
        correct(director, night, place1=3)
        assert (night.state()["prizes"], night.places()["Cy"]) == ([50_00, 30_00], 2)

    def test_prizes_that_are_left_alone_follow_the_places(self, director, night):
        correct(director, night, place0=4, place3=1, prize1=20, prize2=10)
        assert paid(night) == [("Di", 50_00), ("Bo", 20_00), ("Cy", 10_00), ("Ann", 0)]

    def test_a_player_who_was_moved_has_no_time_out(self, director, night):
        def timed(query=""):
            text = director.get(f"/t/{night.code}/results.csv{query}").text
            return [row[1] for row in list(csv.reader(io.StringIO(text)))[1:] if row[-1]]

        correct(director, night, place1=3, place2=2)
        assert (timed(), timed("?version=1")) == (["Di"], ["Bo", "Cy", "Di"])
        assert "From 4 to 1." in director.get(f"/t/{night.code}/results").text

    def test_a_deal_is_labelled_as_first_agreed(self, director, make_night):
        night = finish(make_night(ladder=LADDER), "Di", "Cy")
        night.do("make_deal", method="even")
        pages = [f"/t/{night.code}/{page}" for page in ("results", "results.txt", "console/money")]
        pages.append(f"/t/{night.code}/scene/deal")
        assert not any("as first agreed" in director.get(page).text for page in pages)
        assert correct(director, night, prize0=35, prize1=45).status_code == 302
        assert all("as first agreed" in director.get(page).text for page in pages)
        assert "as first agreed" not in director.get(f"{pages[0]}?version=1").text

    def test_edited_prizes_that_make_sense_stand_as_shown(self, director, night):
        correct(director, night, place0=3, place1=1, place2=2, prize0=20, prize2=30)
        assert paid(night) == [("Bo", 30_00), ("Cy", 30_00), ("Ann", 20_00), ("Di", 0)]

    @pytest.mark.parametrize(
        ("typed", "message"),
        [
            ({"place0": 2}, "Nobody is 1st"),
            ({"prize0": 30, "prize1": 50}, "2nd would win more than 1st"),
            ({"place0": 4, "place3": 1, "prize0": 45, "prize1": 35}, "followed their places"),
            ({"prize0": 60}, "$10 more than the pool"),
            ({"place0": 2, "place1": 1, "reason": ""}, "Say why"),
            ({}, "Nothing has been changed"),
        ],
    )
    def test_refusals(self, director, night, typed, message):
        assert message in words(correct(director, night, **typed))

    @pytest.mark.parametrize(("hours", "versions"), [(0, False), (24, True)])
    def test_an_end_that_is_undone_leaves_a_version_unless_it_was_a_slip(
        self, client, night, hours, versions
    ):
        night.wait(hours * 60)
        night.do("undo", command=5)
        finish(night, "Ann")
        assert ("Versions" in words(client.get(f"/t/{night.code}/results"))) == versions


class TestLeagues:
    def test_new_scoring_and_new_nights_apply_to_the_season(
        self, director, night, league, make_night
    ):
        other = finish(make_night(seed=1), "Ann", "Di", "Cy")
        url = "/league/FRI/edit"
        typed = {
            "formula": "table",
            "table": "10 6 3",
            "attendance": "0,5",
            "nights": [night.pk, other.pk],
        }
        director.post(url, form_fields(director.get(url).text) | typed)
        league.refresh_from_db()
        assert table(league) == [(1, "Bo", 17), (2, "Ann", 11), (3, "Cy", 10), (4, "Di", 4)]
        league.best = 1
        assert table(league)[:2] == [(1, "Bo", 10.5), (2, "Ann", 10.5)]
        assert "Bo leads with 17" in director.get(f"/t/{night.code}/scene/league").text

    def test_the_number_of_queries_does_not_grow(self, client, night, league, make_night):
        def queries():
            with CaptureQueriesContext(connection) as captured:
                assert client.get("/league/FRI").status_code == 200
            return len(captured)

        queries()  # The first visit also looks the code up for the throttle.
        few = queries()
        for seed in range(1, 4):
            finish(make_night(f"A{seed} B{seed}", seed=seed, league_id=league.pk), f"A{seed}")
        assert queries() == few

    def test_a_players_page(self, director, client, night):
        url = f"/players/{night.entry('Bo').player_id}"
        assert "Finishes 1 Wins 0 Cashes 1 Profit $10" in words(director.get(url))
        assert client.get(url).status_code == 302


def test_erasing_leaves_no_trace_of_the_name_and_the_results_whole(director, make_night, league):
    night = make_night("Ann Zebedee Cy", league_id=league.pk)
    night.do("penalise", "Zebedee", rule=5, note="Private matter")
    night.do("penalise", "Ann", rule=5, note="Swore at zebedee")
    night.do("announce", text="Zebedee's taxi")
    finish(night, "Cy", "Ann")
    player = night.entry("Zebedee").player
    director.post(f"/players/{player.pk}", {"name": "Zebedee", "email": "zeb@example.com"})
    director.post(f"/players/{player.pk}", {"erase": 1})
    archive.write(everything := io.BytesIO())
    rows = zipfile.ZipFile(everything).read("rows.jsonl").lower()
    assert [
        trace for trace in (b"zebedee", b"zeb@", b"private matter", b"swore at") if trace in rows
    ] == [b"swore at"]
    assert table(league)[0] == (1, f"Former player {player.pk}", 3)
    assert night.state()["prizes"] == [60_00]


def test_two_places_are_swapped_by_choosing_the_players(director, night):
    url, bo, cy = f"/t/{night.code}/results/correct", night.entry("Bo").pk, night.entry("Cy").pk
    fields = form_fields(director.get(url, {"first": bo}).text) | {"reason": "Mixed up"}
    assert "two different players" in words(director.post(url, fields | {"second": bo}))
    director.post(url, fields | {"second": cy})
    assert paid(night) == [("Ann", 50_00), ("Cy", 30_00), ("Bo", 0), ("Di", 0)]


def test_a_league_that_scores_knockouts_asks_who_made_each(director, make_night, league):
    night = make_night(league_id=league.pk)
    sheet = f"/t/{night.code}/console/player/{night.entry('Di').pk}"
    assert "Bust out, by" not in words(director.get(sheet))
    League.objects.update(knockout=1_000)
    assert "Bust out, by Ann Bo Cy" in words(director.get(sheet))


def test_a_leagues_page_leads_on_to_its_next_night(director, client, make_night, league):
    assert "Start the first night" in words(director.get("/league/FRI"))
    assert form_fields(director.get("/new", {"league": league.pk}).text)["league"] == str(league.pk)
    night = make_night(league_id=league.pk, name="Week 9")
    assert "Open Week 9" in words(director.get("/league/FRI"))
    finish(night, "Di", "Cy", "Bo")
    assert f'name="last" value="{night.code}"' in director.get("/league/FRI").text
    assert "next night" not in words(client.get("/league/FRI"))
