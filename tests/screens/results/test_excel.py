"""The workbook's cells, and the CSV files for each country's Excel."""

import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from poker.event.schedules import Period
from tournaments import house
from tournaments.models import House, League


@pytest.fixture
def finished(make_night):
    def make(locale, **settings):
        night = make_night("=Ann B;o", locale=locale, currency="EUR", buy_in=617_25, **settings)
        night.wait(minutes=5, seconds=20)
        night.do("bust", "B;o")
        return night

    return make


@pytest.mark.parametrize(
    ("locale", "money", "moment"),
    [
        ("en_US", '"€"#,##0.00', r"mm\/dd\/yyyy h:mm AM/PM"),
        ("en_GB", '"€"#,##0.00', r"dd\/mm\/yyyy hh:mm"),
        ("de", '#,##0.00"\xa0€"', r"dd\.mm\.yyyy hh:mm"),
    ],
)
def test_a_workbook_has_real_money_and_dates(client, finished, locale, money, moment):
    content = client.get(f"/t/{finished(locale).code}/results.xlsx").content
    sheet = load_workbook(io.BytesIO(content)).active
    cells = [(sheet[at].value, sheet[at].number_format) for at in ("A2", "C2", "I3")]
    assert cells == [
        (1, "#,##0"),
        (1234.5, money),
        (datetime.fromisoformat("2026-03-06 20:05"), moment),
    ]


@pytest.mark.parametrize(
    ("locale", "prize", "day"),
    [
        ("de", "1234,5", "06.03.2026"),
        ("fr", "1234,5", "06/03/2026"),
        ("de_CH", "1234.5", "06.03.2026"),
    ],
)
def test_the_results_for_excel(client, finished, locale, prize, day):
    address = f"/t/{finished(locale).code}/results"
    assert f"{address}.csv?version=1&amp;for=excel" in client.get(address).text
    header, *rows = client.get(f"{address}.csv?for=excel").text.splitlines()
    assert header.startswith("\ufeffPlace;Player;")
    assert rows == [f"1;'=Ann;{prize};0;0;0;0;;", f'2;"B;o";0;0;0;0;0;1;{day} 20:05']


def test_an_english_night_is_offered_only_one_csv(client, finished):
    page = client.get(f"/t/{finished('en').code}/results").text
    assert "results.csv" in page
    assert "for=excel" not in page


def test_the_standings_for_excel_follow_the_house(client, finished):
    league = League.objects.create(name="Liga", code="LIGA", attendance=500)
    finished("en", league_id=league.pk)
    house.locked()
    House.objects.update(locale="de")
    assert "/league/LIGA.csv?for=excel" in client.get("/league/LIGA").text
    assert client.get("/league/LIGA.csv?for=excel").text.splitlines()[1] == "1;'=Ann;2,5;1;1;0"


def test_the_levels_for_excel(director, make_night):
    night = make_night(locale="de", schedule=(Period(20, 1_000, 2_000), Period(10)), antes="none")
    address = f"/t/{night.code}/levels.csv?for=excel"
    assert address in director.get(f"/t/{night.code}/console/clock").text
    assert director.get(address).text.splitlines() == [
        "\ufeffLevel;Small blind;Big blind;Ante;Minutes",
        "1;1000;2000;0;20",
        "Break;;;;10",
    ]
