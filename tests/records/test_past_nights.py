"""A night from a spreadsheet, a chat or a sheet of paper counts like any other."""

import io
import re
import zipfile
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from floor.planning import formats
from players import entries, placings
from players.leagues import league_table
from players.models import Player
from records import erasure
from records.backups import archive
from tests.pages import form_fields, words
from tests.poker.files.examples import workbook
from tournaments.models import League, Tournament

SHEET = "Place,Name,Prize,KOs\n1,ZOE,50,2\n2,Bo,30,1\n3,Cy,,\n3,Di,,"


@pytest.fixture
def league(db):
    return League.objects.create(name="Fridays", code="FRI")


def preview(director, text=SHEET):
    return director.post("/move-in", {"pasted": text})


def add(director, page, **typed):
    return director.post("/move-in", form_fields(page.text) | {"day": "2024-05-03"} | typed)


def add_anyway(director, page):
    return add(director, page, confirmed=re.search(r'"confirmed" value="(.+?)"', page.text)[1])


def results():
    rows = placings.results(Tournament.objects.latest("pk")).order_by("place", "entry")
    return [(r.place, r.entry.name, r.prize, r.knockouts) for r in rows]


def test_it_is_stored_only_after_the_preview_and_counts_everywhere(director, make_night, league):
    played = make_night("Zoë Ed").tournament
    page = preview(director)
    assert Tournament.objects.count() == 1
    shown = words(director.get(add(director, page, league=league.pk, name="May").url))
    assert "Friday 3 May 2024 4 players" in shown
    assert results() == [
        (1, "Zoë", 50_00, 2),
        (2, "Bo", 30_00, 1),
        (3, "Cy", 0, 0),
        (3, "Di", 0, 0),
    ]
    night, zoe = Tournament.objects.get(name="May"), Player.objects.get(name="Zoë")
    assert night.day == date(2024, 5, 3)
    first = league_table.standings(league)[0]
    assert (first.name, first.wins, first.knockouts, first.points > 0) == ("Zoë", 1, 2, True)
    assert "May" in words(director.get(f"/players/{zoe.pk}"))
    assert "1,Zoë,50" in director.get(f"/t/{night.code}/results.csv").text
    assert formats.recent() == [played]
    sheets = [f"console/player/{entry.pk}" for entry in entries.field(night)]
    for page in ("console/", "console/money", "console/log", "console/clock", "", *sheets):
        assert director.get(f"/t/{night.code}/{page}").status_code == 200, page


def test_a_night_on_paper_is_typed_in(director):
    add(director, preview(director, "Al\nBo\nCy"), **{"form-0-prize": "60", "form-2-place": 2})
    assert results() == [(1, "Al", 60_00, 0), (2, "Bo", 0, 0), (2, "Cy", 0, 0)]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("1st Al $70\n2nd Bo", "The prizes come to $70, and the buy-ins to $40"),
        ("1st Al $30\n2nd Bo", "The prizes come to $30, and the buy-ins to $40"),
        ("1st Al $10\n2nd Bo $30", "Bo wins more than Al"),
        ("1st Al (3 KOs)\n2nd Bo\n3rd Cy", "There are 3 knockouts among 3 players"),
    ],
)
def test_figures_that_do_not_fit_are_asked_about_before_saving(director, text, question):
    asked = add(director, preview(director, text))
    assert question in words(asked)
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()
    assert add_anyway(director, asked).status_code == 302
    assert results()[0][:2] == (1, "Al")


def test_an_answer_does_not_cover_other_figures(director):
    asked = add(director, preview(director, "1st Al $70\n2nd Bo"))
    confirmed = re.search(r'"confirmed" value="(.+?)"', asked.text)[1]
    again = add(director, asked, confirmed=confirmed, **{"form-0-prize": "700"})
    assert "The prizes come to $700" in words(again)


def test_the_order_is_reversed_with_one_tap_and_nothing_typed_is_lost(director):
    page = preview(director, "Knocked out:\nCy\nBo\nAl")
    assert "Cy as the winner" in words(page)
    page = add(director, page, reverse="yes", name="May", day="", **{"form-2-prize": "60"})
    assert "Al as the winner" in words(page)
    assert "Is the order right?" not in words(page)
    assert "Choose the day" not in words(page)
    grid = {name: form_fields(page.text)[name] for name in ("grid", "backwards")}
    assert "Bo as the winner" in words(director.post("/move-in", grid | {"row-0-3": "drop"}))
    add(director, page)
    assert results() == [(1, "Al", 60_00, 0), (2, "Bo", 0, 0), (3, "Cy", 0, 0)]
    assert Tournament.objects.get().name == "May"


def test_a_new_name_above_or_below_the_regulars_is_asked_about(director, make_night):
    make_night("Al Bo Cy")
    shown = words(preview(director, "Riverside\nAl\nBo\nCy\nAdios"))
    assert shown.count("has not played before") == 2
    assert "has not played" not in words(preview(director, "1. Di\n2. Al\n3. Bo"))


def test_the_others_move_up_when_a_row_is_unticked(director):
    page = add(director, preview(director, "Spring Cup\nAl\nBo"), **{"form-0-enter": ""})
    assert "Al as the winner" in words(page)
    add(director, page)
    assert results() == [(1, "Al", 0, 0), (2, "Bo", 0, 0)]


@pytest.mark.parametrize("field", ["upload", "saves"])
def test_a_workbook_is_taken_from_either_field(director, field):
    book = workbook(May=[["Pos", "Player", "Won"], [2, "Bo", None], [1, "Al", 12.5]])
    typed = form_fields(director.get("/move-in").text)
    page = director.post("/move-in", typed | {field: SimpleUploadedFile("may.xlsx", book)})
    add(director, page, buy_in="6.25")
    assert results() == [(1, "Al", 12_50, 0), (2, "Bo", 0, 0)]


def test_the_grid_corrects_the_columns(director):
    page = preview(director, "1,Al,1,40\n2,Bo,0,0")
    assert "What does each hold?" in words(page)
    grid = {"grid": form_fields(page.text)["grid"], "column-0-2": "knockouts"}
    add(director, director.post("/move-in", grid | {"column-0-3": "prize"}))
    assert results() == [(1, "Al", 40_00, 1), (2, "Bo", 0, 0)]


def test_another_currency_is_pointed_out(director):
    assert "amounts in €. Check the currency" in words(preview(director, "1. Al 40 €\n2. Bo"))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"day": ""}, "Choose the day"),
        ({"day": "2999-01-01"}, "has not come yet"),
        ({"day": "0024-05-03"}, "Check the year"),
        ({"form-1-place": "3"}, "Nobody is 2nd"),
        ({"form-1-place": ""}, "Give a place"),
        ({"form-1-name": "cy"}, "is ticked twice"),
        ({"form-1-prize": "lots"}, "is not a figure"),
        ({f"form-{n}-enter": "" for n in range(3)}, "two players or more"),
    ],
)
def test_a_mistake_stores_nothing_and_loses_nothing(director, typed, message):
    page = add(director, preview(director), **typed, name="May")
    assert message in words(page)
    assert form_fields(page.text).items() >= {"name": "May", "form-0-prize": "50"}.items()
    assert 'aria-label="Row 2"' in page.text
    assert not (Tournament.objects.exists())
    assert not (Player.objects.exists())


def test_it_is_added_once(director):
    page = preview(director)
    assert add(director, page).url == add(director, page).url
    assert "already here" in words(add(director, preview(director)))
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize(
    ("text", "typed", "likeness"),
    [
        ("Bo\nAl\nCy", {"name": "Week 1"}, "the same players"),
        ("Al\nBo\nCy", {"name": "Another name"}, "the same players"),
        ("Al\nBo\nDi\nEd", {"name": "Another name"}, "many of the same players"),
        ("Di\nEd", {"name": "week 1"}, "the same name"),
    ],
)
def test_a_night_that_may_be_here_already_is_asked_about(director, text, typed, likeness):
    add(director, preview(director, "Al\nBo\nCy"), name="Week 1")
    asked = add(director, preview(director, text), **typed)
    assert f"Week 1 is already here, with the same date and {likeness}" in words(asked)
    assert Tournament.objects.count() == 1
    assert add_anyway(director, asked).url == add_anyway(director, asked).url
    assert Tournament.objects.count() == 2
    assert add(director, preview(director, text), **typed, day="2024-05-04").status_code == 302


def test_an_erased_name_is_in_no_row_of_a_backup(director):
    add(director, preview(director, "1st Philippa (1 KO)\n2nd Bo"))
    erasure.erase(Player.objects.get(name="Philippa"))
    archive.write(backup := io.BytesIO())
    rows = zipfile.ZipFile(backup).read("rows.jsonl").decode()
    assert "knockout_counts" in rows
    assert "philippa" not in rows.lower()
    assert [(place, knockouts) for place, _, _, knockouts in results()] == [(1, 1), (2, 0)]


def test_a_correction_keeps_the_knockouts_and_invents_no_times(director):
    add(director, preview(director))
    url = f"/t/{Tournament.objects.get().code}/results"
    fields = form_fields(director.get(f"{url}/correct").text)
    swap = {"reason": "Swapped", "form-0-place": 2, "form-1-place": 1}
    assert director.post(f"{url}/correct", fields | swap).status_code == 302
    assert results()[:2] == [(1, "Bo", 50_00, 1), (2, "ZOE", 30_00, 2)]
    assert "Level" not in words(director.get(url))


def correction_page(director, league):
    add(director, preview(director), league=league.pk)
    url = f"/t/{Tournament.objects.get().code}/results/past-night"
    return url, form_fields(director.get(url).text)


def test_the_date_and_knockouts_are_corrected_and_a_player_is_added(director, league):
    url, fields = correction_page(director, league)
    zoe, bo = (name for name, count in fields.items() if name.startswith("knockouts") and count)
    typed = fields | {"day": "2024-04-26", zoe: "", bo: "3", "name": "Ed", "place": "3"}
    assert director.post(url, typed).url == director.post(url, typed).url
    night = Tournament.objects.get()
    assert night.day == date(2024, 4, 26)
    expected = [(1, "ZOE", 50_00, 0), (2, "Bo", 30_00, 3), (3, "Ed", 0, 0)]
    assert results() == [*expected, (4, "Cy", 0, 0), (4, "Di", 0, 0)]
    assert len(league_table.standings(league)) == 5
    assert "have changed since" in words(director.post(url, fields | {"name": "Flo"}))
    for page in ("results?version=1", "console/", "console/money", "console/log", ""):
        assert director.get(f"/t/{night.code}/{page}").status_code == 200, page
    correct = f"/t/{night.code}/results/correct"
    swap = {"reason": "Swapped", "form-1-place": 3, "form-2-place": 2}
    director.post(correct, form_fields(director.get(correct).text) | swap)
    assert results()[1:3] == [(2, "Ed", 30_00, 0), (3, "Bo", 0, 3)]


def test_a_corrected_date_is_checked_for_a_night_that_is_here_already(director, league):
    url, fields = correction_page(director, league)
    night = Tournament.objects.get()
    add(director, preview(director), name="Week 2", day="2024-05-10")
    asked = director.post(url, fields | {"day": "2024-05-10"})
    assert "Week 2 is already here, with the same date and the same players" in words(asked)
    assert Tournament.objects.get(pk=night.pk).day == date(2024, 5, 3)
    digest = re.search(r'"confirmed" value="(.+?)"', asked.text)[1]
    assert director.post(url, form_fields(asked.text) | {"confirmed": digest}).status_code == 302
    assert Tournament.objects.get(pk=night.pk).day == date(2024, 5, 10)


def test_every_knockout_can_be_removed(director, league):
    url, fields = correction_page(director, league)
    director.post(url, fields | {name: "" for name in fields if name.startswith("knockouts")})
    assert [knockouts for *_, knockouts in results()] == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({}, "Nothing has been changed"),
        ({"day": "2999-01-01"}, "has not come yet"),
        ({"name": "Zoë"}, "is in the results already"),
        ({"name": "Ed", "place": "4"}, "Nobody can be 4th"),
        ({"name": "Ed", "place": ""}, "Give their place"),
        ({"name": "Ed", "place": "1"}, "A worse place would win more"),
        ({"name": "Ed", "prize": "5"}, "A worse place would win more"),
        ({"prize": "5"}, "Type the name"),
    ],
)
def test_a_mistaken_correction_changes_nothing(director, league, typed, message):
    url, fields = correction_page(director, league)
    before = results()
    assert message in words(director.post(url, fields | typed))
    assert results() == before
