"""Choosing the language and the way of writing figures, for a night and for the house."""

import plistlib
from types import SimpleNamespace

import pytest

from common import computer_language
from poker.refusal import Refusal
from tests.editing import Page, again, create
from tests.pages import words
from tests.plays import finish
from tournaments import house, locality
from tournaments.models import House, Tournament


def reads(owner):
    return owner.language, owner.locale


@pytest.fixture
def computer(monkeypatch, settings, tmp_path):
    def set_to(zone="UTC", **variables):
        settings.COMPUTER_TIME_ZONE = zone
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"):
            monkeypatch.delenv(name, raising=False)
        for name, value in (variables | {"HOME": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)

    return set_to


class TestAFirstStart:
    @pytest.mark.parametrize(
        ("zone", "spoken", "expected"),
        [
            ("Europe/Berlin", "de_DE.UTF-8", ("de", "de", False)),
            ("Europe/Berlin", "en_US.UTF-8", ("en", "de", True)),
            ("Europe/Amsterdam", "nl_NL.UTF-8", ("en", "de", True)),
            ("Europe/Zurich", "de_DE@euro", ("de", "de_CH", False)),
            ("Europe/London", "en_GB.UTF-8", ("en", "en", False)),
            ("America/Mexico_City", "es_ES.UTF-8", ("es", "es_MX", False)),
            ("America/Lima", "es_PE.UTF-8", ("es", "es_MX", False)),
            ("America/Bogota", "es_CO.UTF-8", ("es", "es", False)),
            ("America/New_York", "fr_FR.UTF-8", ("fr", "fr", False)),
            ("UTC", "pt_PT.UTF-8", ("pt", "pt_BR", False)),
            ("UTC", "C.UTF-8", ("en", "en", False)),
        ],
    )
    def test_takes_the_computers_language(self, computer, zone, spoken, expected):
        computer(zone, LANG=spoken)
        found = locality.local_defaults()
        assert (found["language"], found["locale"], found["locale_is_chosen"]) == expected

    def test_in_utc_the_languages_country_gives_the_currency(self, computer):
        computer("UTC", LANG="de_DE.UTF-8")
        assert locality.local_defaults()["currency"] == "EUR"

    @pytest.mark.parametrize(
        ("variables", "language"),
        [
            ({"LANGUAGE": "nl:fr:en", "LANG": "de_DE"}, "fr"),
            ({"LANGUAGE": "", "LC_ALL": "es_ES", "LANG": "de_DE"}, "es"),
            ({"LC_ALL": "C", "LANG": "de_DE"}, "en"),
            ({"LANG": "fry_NL"}, "en"),
        ],
    )
    def test_reads_the_variables_in_order(self, computer, variables, language):
        computer(**variables)
        assert computer_language.preferred() == language

    def test_on_a_mac(self, computer, tmp_path, monkeypatch):
        computer()
        monkeypatch.setattr(computer_language, "sys", SimpleNamespace(platform="darwin"))
        monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
        assert computer_language.preferred() == "en"
        file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
        file.parent.mkdir(parents=True)
        stored = {"AppleLanguages": ["pt-BR", "en"]}
        file.write_bytes(plistlib.dumps(stored, fmt=plistlib.FMT_BINARY))
        assert computer_language.preferred() == "pt"

    def test_on_windows(self, computer, monkeypatch):
        computer()
        kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0807)  # Swiss German
        monkeypatch.setattr(computer_language, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
        assert computer_language.preferred() == "de"

    def test_gives_it_to_the_first_night(self, computer, director):
        computer("Europe/Berlin", LANG="de_DE.UTF-8")
        first = create(director)
        assert (*reads(first), first.locale_is_chosen) == ("de", "de", False)


class TestANight:
    @pytest.mark.parametrize(
        ("settings", "in_german", "in_english"),
        [
            ({}, "de", "en"),
            ({"time_zone": "Europe/Berlin", "locale": "en"}, "de", "en"),
            ({"time_zone": "Europe/Zurich"}, "de_CH", "en"),
            ({"locale": "fr"}, "fr", "fr"),
        ],
    )
    def test_its_figures_follow_unless_chosen(self, make_night, settings, in_german, in_english):
        night = make_night(**settings)
        night.do("set_language", language="de")
        assert reads(night.tournament) == ("de", in_german)
        night.do("set_language", language="en")
        assert reads(night.tournament) == ("en", in_english)

    def test_changes_before_and_after_play_and_leaves_the_house_alone(self, make_night):
        for night in (make_night(start=False), finish(make_night("Ann Bo", seed=1), "Bo")):
            assert night.say("set_language", language="pt") == (
                "The guests now read Português (Brasil)"
            )
            assert reads(night.tournament) == ("pt", "pt_BR")
        assert reads(house.current()) == ("en", "en")

    @pytest.mark.parametrize("language", ["it", "DE", "pt_BR", "", None, ["de"]])
    def test_refuses_another_language(self, night, language):
        with pytest.raises(Refusal, match="language"):
            night.do("set_language", language=language)

    def test_is_undone_in_order(self, night):
        german, french = (night.do("set_language", language=code) for code in ("de", "fr"))
        with pytest.raises(Refusal, match="later"):
            night.undo(german)
        night.undo(french)
        assert reads(night.tournament) == ("de", "de")
        night.undo(german)
        assert reads(night.tournament) == ("en", "en")

    def test_figures_that_were_chosen_since_outlast_an_undo(self, director, night):
        german = night.do("set_language", language="de")
        assert Page(director, "settings", night).save(locale="de_CH")
        night.undo(german)
        assert reads(night.tournament) == ("en", "de_CH")

    def test_saving_its_settings_is_not_choosing(self, director, night):
        night.do("set_language", language="de")
        assert Page(director, "settings", night).save(name="Freitag")
        night.do("set_language", language="fr")
        assert reads(night.tournament) == ("fr", "fr")

    def test_the_console_follows_the_figures_in_english(self, director, make_night):
        night = make_night(buy_in=1_000_00)
        night.do("set_language", language="de")
        page = words(director.get(f"/t/{night.code}/console/money"))
        assert "Prize pool" in page
        assert "4.000" in page

    def test_a_language_that_we_lack_is_shown_as_english(self, director, night):
        Tournament.objects.update(language="it")
        House.objects.update(language="it")
        for page in ("", "watch/rules", "console/", "console/tv", "results"):
            assert '<html lang="en"' in director.get(f"/t/{night.code}/{page}").text
        assert Page(director, "/settings").save(language="de")
        assert reads(night.tournament) == ("de", "de")


class TestTheHouse:
    def test_its_language_reaches_later_nights_and_ticked_ones(self, director, make_night):
        ticked, other = make_night(), make_night(seed=1)
        assert Page(director, "/settings").save(language="es", nights=[ticked.code])
        spanish = [house.current(), ticked.tournament, create(director), again(director, other)]
        assert {(*reads(each), each.locale_is_chosen) for each in spanish} == {("es", "es", False)}
        assert reads(other.tournament) == ("en", "en")

    def test_chosen_figures_stay_until_they_are_let_go(self, director, night):
        for change, expected in [
            ({"locale": "en"}, ("en", "en")),
            ({"language": "de"}, ("de", "en")),
            ({"language": "fr", "locale": "de_CH"}, ("fr", "de_CH")),
            ({"locale": ""}, ("fr", "fr")),
            ({"language": "pt"}, ("pt", "pt_BR")),
        ]:
            assert Page(director, "/settings").save(**change)
            assert reads(house.current()) == reads(night.tournament) == expected

    def test_a_night_keeps_figures_of_its_own(self, director, night):
        assert Page(director, "settings", night).save(locale="de_CH")
        assert Page(director, "/settings").save(language="fr")
        assert reads(night.tournament) == ("fr", "de_CH")
