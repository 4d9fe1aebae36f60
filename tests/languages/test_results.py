"""The results, the standings and the printed sheets, in the guests' language."""

import html
import re
from datetime import date, time

import pytest

from common import languages
from players.models import Player
from poker.event import chips, deals, points
from poker.event.chips import Chip
from tests.pages import without_tags, words
from tests.players.debts.weeks import Weeks, pay
from tests.plays import LADDER, LEVELS, field, finish
from tests.screens.results.test_picture import cards, picture, podium, tie
from tournaments import house
from tournaments.models import League
from tournaments.words import chip_words, prize_words

WEEK = 7 * 24 * 60


def speaking(language):
    return {"language": language, "locale": languages.LANGUAGES[language].locale, "currency": "EUR"}


def spaced(text):
    return text.replace("\xa0", " ")


def assert_says(text, *sentences):
    assert [each for each in sentences if each not in text] == [], text


@pytest.fixture
def league(db):
    return League.objects.create(name="Fridays", code="FRI", best=2, least_nights=2, knockout=500)


@pytest.fixture
def play(make_night, league):
    """Play a league night that finishes in this order. The winner gets one knockout."""

    def play(names, week=0, **settings):
        night = make_night(names, start=False, league_id=league.pk, **settings)
        night.wait(week * WEEK)
        night.do("start")
        night.wait(65)
        winner, second, *others = names.split()
        finish(night, *reversed(others)).do("bust", second, by=[night.entry(winner).pk])
        return night

    return play


def set_house(language):
    home = house.current()
    home.language, home.locale = language, languages.LANGUAGES[language].locale
    home.save()


class TestResults:
    @pytest.mark.parametrize(
        ("rebuys", "facts"),
        [(1, "3 jugadores · 1 recompra · buy-in de 20 €"), (2, "3 jugadores · 2 recompras ·")],
    )
    def test_the_page(self, client, make_night, rebuys, facts):
        night = make_night("Ann Bo Cy", **speaking("es"))
        for name in ("Ann", "Bo")[:rebuys]:
            night.do("rebuy", name)
        night.do("penalise", "Cy", rule=3)
        page = client.get(f"/t/{finish(night, 'Cy', 'Bo').code}/results")
        assert '<html lang="es">' in page.text
        assert_says(words(page), facts, "viernes, 6 de marzo de 2026", "1.º Ann")
        assert "Cy 3. Discutió el descarte 15 minutos" in words(page)

    def test_a_chart_keeps_its_decimal_points(self, client, play):
        page = client.get(f"/t/{play('Ann Bo Cy', **speaking('de')).code}/results").text
        assert '<path class="grid" d="M44 142.0H350"/>' in page
        assert '<text x="44.0" y="160"' in page

    @pytest.mark.parametrize(
        ("language", "facts", "tied"),
        [
            ("de", "6. März 2026 · 3 Spieler · 60 € an Preisen · 1 Std. 5 Min.", "2. geteilt"),
            (
                "es",
                "6 de marzo de 2026 · 3 jugadores · 60 € en premios · 1 h 5 min",
                "2.º (empate)",
            ),
            ("fr", "6 mars 2026 · 3 joueurs · 60 € de gains · 1 h 5 min", "2e ex æquo"),
            ("pt", "6 de março de 2026 · 3 jogadores · € 60 em prêmios · 1 h 5 min", "2º (empate)"),
        ],
    )
    def test_the_picture(self, client, make_night, language, facts, tied):
        night = make_night("Ann Bo Cy", **speaking(language))
        night.wait(65)
        tie(night, "Bo", "Cy")
        shown = picture(client, night)
        assert spaced(shown["facts"]) == facts
        assert podium(shown)[1:] == [(tied, "Bo", ""), (tied, "Cy", "")]

    def test_the_league_on_the_picture(self, client, play, make_night, league):
        when = {"planned_date": date(2026, 3, 20), "planned_time": time(19, 30)}
        make_night(start=False, league_id=league.pk, **when, **speaking("fr"))
        shown = picture(client, play(field(13), **speaking("fr")))
        places, table = shown["columns"]
        assert (places["heading"], places["more"]) == ("Ensuite", "et 2 autres")
        assert table["aside"] == "après 1 soirée"
        assert shown["footnote"] == "Personne n’est encore qualifié"
        assert cards(shown)["Prochaine soirée"] == "vendredi 20 mars, 19:30"

    def test_the_text_for_a_chat(self, client, play):
        play("Ann Bo")
        night = play(
            "Bo Cy Ann", week=1, buy_in=500_50, ladder={"percents": [100_00]}, **speaking("de")
        )
        assert spaced(client.get(f"/t/{night.code}/results.txt").text).splitlines() == [
            "Test night, 13. März 2026",
            "3 Spieler, 1.501,50 € an Preisen",
            "",
            "1. Bo (1.501,50 €, Punkte: 3,5)",
            "2. Cy (Punkte: 2)",
            "3. Ann (Punkte: 1)",
            "",
            "Fridays nach 2 Abenden",
            "1. Bo: 4,5 (1 rauf)",
            "2. Ann: 3,5 (1 runter)",
            "3. Cy: 2† (neu)",
            "(† Noch nicht qualifiziert)",
        ]

    def test_a_deal(self, client, make_night):
        night = make_night("Ann Bo", **speaking("pt"))
        night.do("make_deal", method="even")
        sentence = "Um acordo (Partes iguais): Ann € 20 e Bo € 20."
        assert sentence in words(client.get(f"/t/{night.code}/results"))

    def test_the_csv_and_the_journal_do_not_change_with_the_language(self, client, make_night):
        night = make_night(ladder=LADDER | {"words": ["", "a cup", "a hat"]})
        tie(finish(night, "Di"), "Bo", "Cy")
        before = client.get(f"/t/{night.code}/results.csv").content, night.state()["prizes"]
        assert b"a cup and a hat (shared)" in before[0]
        night.do("set_language", language="de")
        assert (
            client.get(f"/t/{night.code}/results.csv").content,
            night.state()["prizes"],
        ) == before
        assert "a cup und a hat (geteilt)" in words(client.get(f"/t/{night.code}/results"))

    def test_who_pays_whom_is_copied_in_the_language_from_an_english_console(
        self, director, make_night
    ):
        night = make_night("Ann Bo Cy", keeps_cash_box=True, **speaking("de"))
        night.do("pay", "Bo")
        page = director.get(f"/t/{finish(night, 'Cy', 'Bo').code}/console/cash").text
        copied = html.unescape(re.search(r'(?s)id="to-pay"[^>]*>(.*?)</textarea>', page)[1])
        heading, *payments = spaced(copied).splitlines()
        assert heading == "Test night, 6. März 2026: Wer zahlt an wen"
        assert sorted(payments) == ["Cy zahlt 20 € an Ann", "Die Kasse zahlt 20 € an Ann"]
        assert_says(without_tags(page), "Copy who pays whom", "The box")


class TestLeague:
    def test_the_standings_follow_the_house_and_not_the_nights(self, client, play):
        play("Ann Bo", **speaking("fr"))
        english = client.get("/league/FRI.csv").content
        set_house("de")
        assert_says(
            words(client.get("/league/FRI")),
            "Nach 1 Abend · pro Person zählen die besten 2 Ergebnisse",
            "1 Ann Noch nicht qualifiziert 2,5",
            "Ein Knockout bringt 0,5.",
        )
        assert client.get("/league/FRI.csv").content == english

    def test_a_player_s_page_and_the_season_s_file(self, client, play):
        play("Ann Bo")
        play("Bo Ann", week=1)
        set_house("pt")
        record = ("Colocação média 1,5", "Bo, 1 vez", "Pontos de 2 etapas 3,5")
        page = client.get(f"/league/FRI/players/{Player.objects.get(name='Ann').pk}")
        assert_says(words(page), "1º lugar na classificação", *record)
        file = client.get("/league/FRI.html")
        assert '<html lang="pt-br"' in file.text
        assert_says(words(file), "Inclui os resultados até 13 de março de 2026.", *record)

    def test_points_with_decimal_commas_are_listed_with_semicolons(self, client, league):
        League.objects.update(formula="table", table=[10_000, 7_500])
        assert "Points: 10, 7.5." in words(client.get("/league/FRI"))
        set_house("de")
        assert "Punkte: 10; 7,5." in words(client.get("/league/FRI"))

    @pytest.mark.parametrize("formula", sorted(points.FORMULAS.keys() - {"table", "own"}))
    def test_a_formula_has_the_same_english_name_as_in_its_form(self, client, league, formula):
        League.objects.update(formula=formula)
        assert f"Points: {points.FORMULAS[formula]}." in words(client.get("/league/FRI"))


class TestSheets:
    def test_each_sheet(self, director, make_night):
        night = make_night(schedule=LEVELS, **speaking("fr"))
        given = night.do("penalise", "Bo", rule=10).details["penalty"]
        for by in (5, -1):
            night.do("change_penalty", penalty=given, by=by, reason="ok")
        night.tap("call_director")
        for name, *sentences in (
            ("poster", "Règles de la maison", "Brelan", "en cas d’infraction : 15 minutes."),
            ("schedule", "Tapis de départ de 1 000", "Recaves : 20 € pour 1 000 jetons"),
            ("sign-in", "Joueur Table, siège Payé Recaves Add-on Signature"),
            ("seating", "Plan des tables", "Siège Table 1"),
            ("seat-cards", "Ann Table 1, siège", "1 000 jetons"),
            ("cash", "Recette de 80 € : gains 80 €."),
            ("penalties", "+5 minutes : ok", "-1 minute : ok", "par le directeur", "Appels au"),
        ):
            page = director.get(f"/t/{night.code}/print/{name}")
            assert '<html lang="fr">' in page.text
            assert_says(words(page), *sentences)
        assert "House rules" in words(director.get(f"/t/{night.code}/print/"))

    def test_earlier_debts_on_the_cash_sheet(self, director, make_night, time_machine):
        weeks = Weeks(make_night, time_machine)
        weeks.with_a_debt(**speaking("de"))
        night = weeks.next(**speaking("de"))
        sheet = f"/t/{night.code}/print/cash"
        assert "Gus schuldet 20 €, vielleicht für Ann (week 1)" in words(director.get(sheet))
        pay(night, "Gus")
        assert "Gus zahlt 20 € von einem früheren Abend in bar." in words(director.get(sheet))

    def test_what_costs_nothing_is_printed_as_free(self, director, make_night):
        offers = {
            "rebuy": {"offered": True, "price": 0, "until": 2},
            "add_on": {"offered": True, "price": 0, "chips": 500},
        }
        night = make_night(buy_in=0, offers=offers)
        sheet = words(director.get(f"/t/{night.code}/print/schedule"))
        assert "$0" not in sheet
        assert_says(
            sheet,
            "free to enter",
            "Rebuys: free, with 1,000 chips, to level 2",
            "Add-ons: free, with 500 chips",
        )


@pytest.mark.parametrize(
    ("chip_set", "german"),
    [([], "Color-up: Chips unter 100"), ([Chip(25, "green"), Chip(100)], "Color-up: 25er (grün)")],
)
def test_a_colour_up(chip_set, german):
    assert chip_words.colour_ups(LEVELS, chip_set) == chips.colour_up_words(LEVELS, chip_set)
    with languages.speaking("de"):
        assert chip_words.colour_ups(LEVELS, chip_set)[1] == german


def test_every_colour_and_kind_of_deal_has_its_words():
    assert {method: prize_words.deal_title(method) for method in deals.TITLES} == deals.TITLES
    with languages.speaking("es"):
        for colour in chips.COLOURS:
            assert colour not in chip_words.colour_ups(LEVELS, [Chip(25, colour), Chip(100)])[1]
